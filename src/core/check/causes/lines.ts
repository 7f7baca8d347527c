import { asObject, asString, asText, type Json } from '../../json/value';
import type { Span } from '../../model/problem';
import { parseJson } from '../../text/parse-json';

export interface Line extends Span {
  /** Without colours and the marks that a terminal puts in the margin. */
  text: string;
  /** It stands in a Markdown quote or fence. */
  isQuoted?: boolean;
  isAfterBlank?: boolean;
}

/** An error ends a log or a traceback, so only the end of a long text is searched. */
const MAX_SEARCHED_LENGTH = 100_000;
const MAX_LINE_LENGTH = 4000;

// eslint-disable-next-line no-control-regex -- Terminal colours start with the escape character.
const COLOURS = /\u001b\[[\d;]*m/g;
const MARGIN = /^(?:[\s>⎿│┃|●■✕✗×⚠❌]|\uFE0F)+/u;
const FAILED_RECORD = /^\{.*"(?:(?:level|levelname|severity)":\s*"(?:error|fatal|critical)"|err":)/i;
const RECORD_KEYS = ['msg', 'message', 'event', 'err', 'error', 'exception'];

const wordsOf = (value: Json | undefined): string => asString(value) ?? asText(asObject(value).message);

/** A structured log's record of a failure, as the line that a plain log would have had. */
function asLogLine(text: string): string {
  const record = FAILED_RECORD.test(text) ? asObject(parseJson(text)) : {};
  const words = RECORD_KEYS.map((key) => wordsOf(record[key])).filter(Boolean);
  return words.length > 0 ? `ERROR ${words.join(': ')}` : text;
}

/** The lines of a text that are not blank. */
export function linesOf(text: string): Line[] {
  const from = Math.max(0, text.length - MAX_SEARCHED_LENGTH);
  const lines: Line[] = [];
  let isFenced = false;
  for (const { 0: raw, index } of text.slice(from).matchAll(/\S.*/g)) {
    const start = from + index;
    if (/^```\w*\s*$/.test(raw)) {
      isFenced = !isFenced;
      continue;
    }
    lines.push({
      text: asLogLine(
        raw.slice(0, MAX_LINE_LENGTH).replace(COLOURS, '').replaceAll('\u00a0', ' ').replace(MARGIN, '').trim(),
      ),
      start,
      end: start + raw.trimEnd().length,
      isQuoted: isFenced || raw.startsWith('>'),
      isAfterBlank: text.slice(lines.at(-1)?.end ?? start, start).split('\n').length > 2,
    });
  }
  return lines;
}
