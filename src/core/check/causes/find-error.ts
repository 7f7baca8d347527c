import { asString } from '../../json/value';
import type { ProviderError, Span } from '../../model/problem';
import { parseJson } from '../../text/parse-json';
import { causeOf } from './classify';
import { brokenJson, invalid, keyword, outputFormat, reasoning, refused } from './vocabulary';
import { all, any, plainWords } from './words';

export interface FoundError {
  error: ProviderError;
  span: Span;
}

interface Line extends Span {
  text: string;
}

/** An error ends a log or a traceback, so only the end of a long text is searched. */
const MAX_SEARCHED_LENGTH = 100_000;
const MAX_CANDIDATES = 200;
const MAX_MESSAGE_LENGTH = 4000;
const MAX_MESSAGE_LINES = 12;

// eslint-disable-next-line no-control-regex -- Terminal colours start with the escape character.
const COLOURS = /\u001b\[[\d;]*m/g;
const MARGIN = /^[\s>⎿│┃|●■✕✗×⚠️❌]+/u;
const STACK_FRAME =
  /^(?:at .*(?:\)|:\d+) ?\{?$|File ".*", line|Traceback \(|During handling|The above exception|raise |throw |[\^~]+$|```)/;
const LOG_PREFIX =
  /^(?:\[?\d{4}[-/]\d\d[-/]\d\d[T ][\d:.,+Z-]+\]?|\[?\d\d:\d\d:[\d.,]+\]?|\[?(?:ERROR|WARN(?:ING)?|INFO|DEBUG|FATAL|CRITICAL)\b\]?|[\s|:-])+/;
const EXCEPTION = /\b[A-Za-z]\w{1,60}(?:Error|Exception)(?:\]?:|\(|$)/;
const ALARM = /\b(?:ERROR|FATAL|CRITICAL)\b|\b(?:[Ee]rror|[Ee]xception|[Ff]ailed)(?: -?\d+)?\]?:/;
const STATUS =
  /(?:^(?=\d{3} )|<(?=\d{3}>)|\b(?:HTTP(?:\/[\d.]+)?|status(?:[ _]?code)?|code|\w{0,40}(?:error|exception)|failed(?: with)?)[:=( ]{1,3})([45]\d\d)\b(?![.,]\d)/i;
/** People say "I" and ask questions, and models say "let me". Servers do not. */
const CONVERSATIONAL =
  /(?<![\w'"`.-])(?:I|[Mm]y|[Ll]et me|[Ll]et's|[Tt]hanks|[Hh]ello|[Hh]i|[Hh]ere is|[Hh]ere's|[Ww]e should|[Tt]his (?:guide|page|article))(?=[ ,'’!])|\w\?(?:\s|$)/;
const CODE =
  /^(?:import|from \S+ import|def|class|const|let|function|return|if|except|catch|export)\b.*[=({:;]|^(?:\/\/|#)/;
/** The start of a printed value, whose keys are not a complaint. */
const VALUE = /^(?:\{|\[\s*(?:[{"']|$)|[\w.]+\(\w+=|[\w.]+ ?(?:= |\{$)|- \w+:)/;
/** Some servers' whole error body. With no status beside it, only its words show that it is one. */
const LONE_MESSAGE = /^\s*\{\s*"[Mm]essage":\s*(".*")\s*\}\s*$/;
const IDENTIFIER = /\w_\w|[a-z][A-Z]|[a-z]\.[a-z\d]|\[\d*\]|[`{<$]|(?<!\w)['"]\w/;
const hasJargon = any(
  reasoning,
  keyword,
  outputFormat,
  brokenJson,
  /endpoints?|bytes|instructions|input|output|response|pars(?:e|er|ing)|validation|stream(?:ing)?|fields?|unsupported|not supported/,
  /json|api|prompt|tokens?|models?|schemas?|parameters?|params|arguments?|requests?|messages?|roles?|assistant|signature|grammar/,
  /tools|(?:tool|function) (?:call\w*|use|results?|names?|declarations?|choice)|(?:unknown|such) tool|^tool|agent|content|reasoning|thinking/,
  /context|(?:input|max) length|properties|(?:line|row) \d+ column|template|mapping|^(?:rate limit|overloaded|unauthorized|connection)/,
);
const isAboutAnApi = any(
  /request|provider|upstream|api|parameters?|params|arguments?|payload|input|messages|llm|mcp|tool (?:calls?|use)/,
);
const complainsVaguely = all(
  isAboutAnApi,
  any(invalid, refused, /error|failed|rejected|[错有] 误/),
  /^(?:\S+ ){1,24}\S+$/,
);

function linesOf(text: string): Line[] {
  const from = Math.max(0, text.length - MAX_SEARCHED_LENGTH);
  return [...text.slice(from).matchAll(/\S.*/g)].map(({ 0: line, index }) => ({
    text: line.slice(0, MAX_MESSAGE_LENGTH).replace(COLOURS, '').replace(MARGIN, '').trim(),
    start: from + index,
    end: from + index + line.trimEnd().length,
  }));
}

const hasStatus = (text: string): boolean => STATUS.test(text) && !/^\d+ (?!status)[a-z]+ /.test(text);
const isFramed = (text: string): boolean => EXCEPTION.test(text) || ALARM.test(text) || hasStatus(text);
const isLogged = (text: string): boolean => /\w/.test(LOG_PREFIX.exec(text)?.[0] ?? '');

/** A line with those that carry it on: a terminal wraps a message, and a validator lists its reasons below. */
function paragraphAt(lines: readonly Line[], index: number, source: string): Line[] {
  const window = lines.slice(index, index + MAX_MESSAGE_LINES);
  const end = window.findIndex((line, at) => {
    const before = window[at - 1];
    if (!before) return false;
    const isAfterBlank = /\n\s*\n/.test(source.slice(before.end, line.start)) && !before.text.endsWith(':');
    return isAfterBlank || STACK_FRAME.test(line.text) || isLogged(line.text) || CONVERSATIONAL.test(line.text);
  });
  return end < 0 ? window : window.slice(0, end);
}

/** The words after the status are the server's. Those before it are the client's, unless nothing follows. */
function readLines(lines: readonly Line[]): FoundError {
  const text = lines
    .map((line) => line.text)
    .join(' ')
    .replace(LOG_PREFIX, '');
  const status = STATUS.exec(text);
  const after = status ? text.slice(status.index + status[0].length).replace(/^[\s:>).,-]+/, '') : '';
  const whole = { message: text, status: status ? Number(status[1]) : undefined };
  const own = { ...whole, message: after };
  const isEnough = /^(?!status code)\S+ \S/.test(after) && causeOf(own) === causeOf(whole);
  return { error: isEnough ? own : whole, span: { start: lines[0]?.start ?? 0, end: lines.at(-1)?.end ?? 0 } };
}

const isExplained = ({ error }: FoundError): boolean => causeOf({ message: error.message }) !== 'unexplained';

/** A message with nothing around it to mark it as an error must be the whole text, and must read like one. */
function findBare(lines: readonly Line[]): FoundError | undefined {
  if (lines.length === 0 || lines.length > MAX_MESSAGE_LINES) return undefined;
  if (lines.some(({ text }) => CONVERSATIONAL.test(text) || CODE.test(text))) return undefined;
  const found = readLines(lines);
  if (VALUE.test(found.error.message)) return undefined;
  const { message } = found.error;
  const words = plainWords(message);
  const isTechnical = IDENTIFIER.test(message) || hasJargon(words);
  return (isTechnical && isExplained(found)) || complainsVaguely(words) ? found : undefined;
}

/** The error in a bare line, a log or a traceback. Of several, it takes the last one that names a cause. */
export function findError(text: string): FoundError | undefined {
  const lone = asString(parseJson(LONE_MESSAGE.exec(text)?.[1] ?? ''));
  if (lone) return findBare([{ text: lone, start: 0, end: text.length }]);
  const lines = linesOf(text);
  const framed = [...lines.entries()]
    .filter(([, line]) => isFramed(line.text) && !STACK_FRAME.test(line.text) && !CODE.test(line.text))
    .slice(-MAX_CANDIDATES)
    .map(([index]) => readLines(paragraphAt(lines, index, text)));
  const explained = framed.findLast(isExplained);
  if (explained) return explained;
  const bare = findBare(lines.filter((line) => line.text !== '' && !STACK_FRAME.test(line.text)));
  if (bare && isExplained(bare)) return bare;
  const isFromAnApi = ({ error }: FoundError): boolean =>
    error.status !== undefined || isAboutAnApi(plainWords(error.message));
  const vague = framed.findLast(isFromAnApi) ?? bare;
  // "The request that failed:" only introduces what follows.
  return vague?.error.message.endsWith(':') ? undefined : vague;
}
