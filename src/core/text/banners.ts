import { setOwn, type Json, type JsonObject } from '../json/value';
import { matchAt } from './excerpt';
import { readLiteral, type Literal } from './literal';
import type { Outline } from './outline';

// Messages as LangChain's `pretty_print` shows them: a banner, then plain lines.

/** A notebook makes the title bold, with colour codes. */
// eslint-disable-next-line no-control-regex -- colour codes start with ESC
export const BANNER = /(?<!=)={8,60}(?:\x1b?\[1m)? (\w{1,20}) Message(?: ?Chunk)? (?:\x1b?\[0m)?={8,60}/;

const THIS_BANNER = new RegExp(BANNER.source, 'y');
const END_OF_MESSAGE = new RegExp(BANNER.source, 'g');
/** A crash after the last message. It never stands right under a banner or a name, where a tool's own failure does. */
const CRASH =
  /^(?<!(?:={8}|\nName: .{1,80})\r?\n\s{0,8})(?:Traceback \(most recent|[\w.]{1,80}(?:Error|Exception)(?::| +Traceback))/gm;
const NAME = /^\s*?\nName: (.*)/;
const CALLS = /^(?:Invalid )?Tool Calls:$/m;
const CALL = /^ {2}(\S+) \((.*)\)\n(?: Call ID: .*\n)?(?: {2}Error: [^]*?\n)?? {2}Args:$/gm;
const ARGUMENT = /^ {4}([\w$-]+):(?: |$)/gm;
const PYTHON_VALUE = /^(?:[[{]|(?:-?(?:0|[1-9]\d*)(?:\.\d+)?|True|False|None)$)/;

/** Text is printed without quotes, so whatever reads as a Python value is taken for one. */
function readValue(printed: string): Json {
  if (!PYTHON_VALUE.test(printed)) return printed;
  const { value, end, textProblems, dialect } = readLiteral(printed, 0);
  // Python prints its own strings in single quotes, so double ones are JSON inside a text.
  const isText = dialect !== 'Python' && printed.includes('"');
  return end === printed.length && textProblems.length === 0 && !isText ? value : printed;
}

/** Each match of `heading`, with the text between it and the next. */
function sections(text: string, heading: RegExp): { match: RegExpExecArray; body: string }[] {
  const matches = [...text.matchAll(heading)];
  return matches.map((match, index) => ({
    match,
    body: text.slice(match.index + match[0].length, matches[index + 1]?.index).trimEnd(),
  }));
}

/** Arguments that could not be parsed are printed as the text that they were. */
function readArguments(printed: string): Json {
  const named = sections(printed, ARGUMENT);
  if (named.length === 0 && printed.trim() !== '') return printed.trim();
  const args: JsonObject = {};
  for (const { match, body } of named) setOwn(args, match[1] ?? '', readValue(body));
  return args;
}

/** The lines under a banner, without the margin that the banner has and without a closing fence. */
function linesOf(text: string, start: number, from: number, end: number): string {
  const margin =
    text
      .slice(Math.max(0, start - 80), start)
      .split('\n')
      .at(-1) ?? '';
  const lines = text.slice(from, end).replaceAll('\r', '').replaceAll(`\n${margin}`, '\n').trimEnd();
  const hasStrayFence = lines.endsWith('\n```') && lines.split('```').length % 2 === 0;
  return hasStrayFence ? lines.slice(0, -4) : lines;
}

export const isBannerAt = (text: string, start: number): boolean => Boolean(matchAt(THIS_BANNER, text, start));

function endOfMessage(text: string, from: number): number {
  const next = matchAt(END_OF_MESSAGE, text, from)?.index;
  return next ?? matchAt(CRASH, text, from)?.index ?? text.length;
}

/** Reads the message whose banner is at `start`, into the fields that its class has. */
export function readBannerMessage(text: string, start: number): Literal {
  const [banner = '', title = ''] = matchAt(THIS_BANNER, text, start) ?? [];
  const end = endOfMessage(text, start + banner.length);
  const lines = linesOf(text, start, start + banner.length, end);
  const [nameLine = '', name] = NAME.exec(lines) ?? [];
  const [content = '', ...lists] = title === 'Ai' ? lines.split(CALLS) : [lines];
  const calls = sections(lists.join(''), CALL).map(({ match: [, tool = '', id = ''], body }) => ({
    name: tool,
    id: id === 'None' ? '' : id,
    args: readArguments(body),
  }));
  const outline: Outline = { start, end, className: `${title}Message` };
  const said = content.slice(nameLine.length).trim();
  const value = { content: said.startsWith("[{'") ? readValue(said) : said, name, tool_calls: calls };
  return { value, outline, end, dialect: 'Python', textProblems: [], weight: end - start };
}
