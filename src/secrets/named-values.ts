import { matchAt } from '../core/text/excerpt';
import { judgeByName, TELLING_WORD, type NamedValue } from './names';
import { endOfString, QUOTE } from './quotes';
import type { Match } from './secret';
import { isPlaceholder } from './values';

/** What can stand between a name and its value. */
const JOINTS = [
  // A `name` and a `value` side by side, as in a HAR file or a container's environment.
  String.raw`,?(?:\r?\n[^\n"']{0,80}?|(?:\s|\\n){0,60})(?:${QUOTE})?\bvalue(?:${QUOTE})? ?[:=]`,
  String.raw`: ?str(?:ing)? ?=`, // a typed declaration
  String.raw`\)?\]? ?(?:\|\||\?\?|or(?= ${QUOTE}))`, // a fallback
  String.raw`\]? {0,3}(?:=>|:=?|=(?!=))`, // a header, an assignment, JSON
  String.raw`(?<loose>,(?=\s{0,40}b?${QUOTE})|\r?\n| is |[ \t>])`, // a pair in a list, a flag, a row in DevTools
];

/** A list of one, Pydantic's `SecretStr`, or a typed value as in OpenTelemetry. */
const WRAPPER = String.raw`\[|SecretStr\(|\{\s{0,40}"stringValue": ?`;

const NAME_AND_JOINT = new RegExp(
  String.raw`(?<end>(?:${TELLING_WORD})[\w-]{0,40})(?<nameQuote>${QUOTE})?(?<joint>${JOINTS.join('|')})` +
    String.raw`(?:\s{0,40}(?<wrapper>${WRAPPER})?b?(?<quote>${QUOTE})| [>|]-?\r?\n {1,40}|[ \t]{0,40})`,
  'gi',
);
const START_OF_NAME = /(?<!\\)(?:\b(?:api|secret|access) )?[\w-]*$/i;
const SCHEME = /Bearer\s*|(?:Basic|Token|Key|Api-?Key)\s+|[a-z]{3,12} (?=[\w+/=.-]{24})/iy;
const BARE_VALUE = /[\w!#$%*+./:=?@|~-]*[\w!#$%*+/=@~-]/y;
/** In an environment file, a value runs to the next space. */
const ENVIRONMENT_VALUE = /[!#-&(-[\]-_a-~]*[\w!#-&*+/=?@~-]/y;
/** After `"Wrong password: "` the quote closes a string, and what follows it is code. */
const OPENS_A_VALUE = /[\p{L}\d!@#$*_-]/uy;
const CODE_OR_SENTENCE_GOES_ON = /[([,;)]| [a-z]/y;

type Value = Omit<NamedValue, 'name' | 'hasScheme'>;

function quotedValue(text: string, start: number, quote: string): Value | undefined {
  const end = endOfString(text, start, quote);
  if (end === undefined || /\w/.test(text.charAt(end + quote.length))) return undefined;
  const value = text.slice(start, end);
  return value.includes('\n') ? undefined : { value, isLiteral: true };
}

function bareValue(text: string, start: number, isSetting: boolean): Value | undefined {
  const value = matchAt(isSetting ? ENVIRONMENT_VALUE : BARE_VALUE, text, start)?.[0];
  if (value === undefined || /^[A-Za-z_]{1,20}(?:\.\w{1,30}){1,5}(?:$|[([])/.test(value)) return undefined;
  const goesOn = matchAt(CODE_OR_SENTENCE_GOES_ON, text, start + value.length) !== null;
  return { value, isLiteral: isSetting || /^\d+$/.test(value) || (/\d/.test(value) && !goesOn) };
}

/** Finds the values whose name says that they are secret. */
export function* findByName(text: string): Generator<Match> {
  let readUntil = 0;
  for (const { 0: head, index, groups = {} } of text.matchAll(NAME_AND_JOINT)) {
    if (index < readUntil) continue;
    const { end = '', nameQuote, joint, loose, wrapper, quote } = groups;
    const before = text.slice(Math.max(0, index - 60), index);
    const name = (START_OF_NAME.exec(before)?.[0] ?? '') + end;
    const opening = index + head.length;
    const isFlag = name.startsWith('--');
    if (loose === ' ' && !isFlag && !/[_ ]/.test(name)) continue;
    if (quote && !nameQuote && !matchAt(OPENS_A_VALUE, text, opening)) continue;

    const scheme = matchAt(SCHEME, text, opening)?.[0] ?? '';
    const start = opening + scheme.length;
    const isSetting = head.endsWith('=') && joint === '=' && (isFlag || name === name.toUpperCase());
    const read = quote ? quotedValue(text, start, quote) : bareValue(text, start, isSetting);
    if (!read) continue;
    const { value } = read;
    // A short value may hold a name of its own, as a query string does. A long one is not read twice.
    if (!quote && value.length > 500) readUntil = start + value.length;
    // In `a ? "password" : "text"` and in a list of names, the two are only neighbours.
    const isNeighbour = (loose !== undefined && !isFlag) || wrapper === '[' || /\? ?["'][\w-]*$/.test(before);
    const isLiteral = read.isLiteral && !isNeighbour;
    const verdict = isPlaceholder(value)
      ? undefined
      : judgeByName({ name, value, hasScheme: scheme !== '', isLiteral });
    if (!verdict) continue;
    readUntil = start + value.length;
    yield { ...verdict, start, end: readUntil, isNumber: !quote && !isSetting && /^-?\d[\d.]*$/.test(value) };
  }
}
