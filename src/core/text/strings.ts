import { matchAt, type ExcerptBuilder } from './excerpt';

/** A string's opening: an optional Python prefix, then its quote. */
export const STRING_OPENING = /([rbuf]{1,2}(?=["']))?("""|'''|["'`“”„‘’])/iy;

const ESCAPE =
  /\\(?:u\{(\p{AHex}{1,5})\}|u(\p{AHex}{4})|x(\p{AHex}{2})|U(00(?:0\p{AHex}|10)\p{AHex}{4})|(\r?\n[ \t]*|[^]))/uy;
const LINE_BREAK = /\r?\n[ \t│]*/y;
const START_OF_ID = /_[a-z]*[A-Z\d][A-Za-z\d]*\r?$/;
const REST_OF_ID = /[A-Z]?[a-z]*(?:\d|\B[A-Z])[A-Za-z\d]{0,80}\b|[A-Za-z]{1,8}[.,'"`]/y;
const AFTER_STRING = /\s*(?:[,:}\])]|$)/y;
const SIMPLE_ESCAPES = new Map(Object.entries({ n: '\n', t: '\t', r: '\r', b: '\b', f: '\f', v: '\v', 0: '\0' }));

const STOPS: Record<string, RegExp> = {
  '"': /["\\\r\n]/g,
  "'": /['\\\r\n]/g,
  '`': /[`\\\r]/g,
  '"""': /"""|[\\\r]/g,
  "'''": /'''|[\\\r]/g,
};
// A word processor curls apostrophes and inner quotes too, so only one before punctuation closes.
const CURLY_DOUBLE_STOPS = /[“”"](?=\s*(?:[,:}\])]|$))|[\\\r\n]/g;
const CURLY_SINGLE_STOPS = /[‘’'](?=\s*(?:[,:}\])]|$))|[\\\r\n]/g;

export interface ReadString {
  value: string;
  end: number;
  /** `wrapped`: line breaks that a terminal put in were taken out. `open`: there is no closing quote. */
  state: 'closed' | 'wrapped' | 'open';
}

const BYTE_ESCAPES = /(?:\\x[\da-f]{2})+/iy;

const fromUtf8 = (escapes: string): string =>
  new TextDecoder().decode(Uint8Array.from(escapes.split('\\x').slice(1), (hex) => parseInt(hex, 16)));

function unescaped(match: RegExpExecArray): string {
  const hex = match[1] ?? match[2] ?? match[3] ?? match[4];
  if (hex) return String.fromCodePoint(parseInt(hex, 16));
  const character = match[5] ?? '';
  if (character.includes('\n')) return '';
  if ('“”'.includes(character)) return '"';
  // An unknown escape keeps its backslash, as in Python: it is nearly always part of a regex.
  return SIMPLE_ESCAPES.get(character) ?? ('"\'`\\/$'.includes(character) ? character : match[0]);
}

/** A terminal breaks lines at a space, but for a word that is too long, which in an error is an id. */
const lostSpace = (before: string, text: string, after: number): boolean =>
  !/ \r?$/.test(before) && !(START_OF_ID.test(before) && matchAt(REST_OF_ID, text, after));

/** Reads a string from just after its opening quote. `pieces`, if given, records where each character stood. */
export function readStringBody(
  text: string,
  start: number,
  { quote, prefix = '' }: { quote: string; prefix?: string },
  pieces?: ExcerptBuilder,
): ReadString {
  const stops = STOPS[quote] ?? ('‘’'.includes(quote) ? CURLY_SINGLE_STOPS : CURLY_DOUBLE_STOPS);
  let value = '';
  let firstLine: ReadString | undefined;
  const add = (piece: string, offset: number): void => {
    value += piece;
    pieces?.add(piece, offset);
  };

  for (let at = start; ;) {
    const stop = matchAt(stops, text, at);
    const index = stop?.index ?? text.length;
    add(text.slice(at, index), at);
    if (!stop) return firstLine ?? { value, end: index, state: 'open' };
    if (stop[0] === '\\') {
      const bytes = prefix === 'b' ? matchAt(BYTE_ESCAPES, text, index) : null;
      const escape = bytes ?? matchAt(ESCAPE, text, index);
      if (bytes) add(fromUtf8(bytes[0]), index);
      else if (escape) add(prefix.includes('r') ? escape[0] : unescaped(escape), index);
      at = index + (escape?.[0].length ?? 1);
    } else if (stop[0] === '\r') {
      at = index + 1;
    } else if (stop[0] === '\n') {
      firstLine ??= { value, end: index, state: 'open' };
      const lineBreak = matchAt(LINE_BREAK, text, index)?.[0] ?? '\n';
      // An indented line continues a word wrap, which took the place of a space.
      at = index + lineBreak.length;
      if (lineBreak.length > 1 && lostSpace(text.slice(Math.max(0, index - 80), index), text, at)) add(' ', index);
    } else {
      const end = index + stop[0].length;
      if (!firstLine) return { value, end, state: 'closed' };
      // Otherwise the quote opens some later string, and this one was cut at its line's end.
      return matchAt(AFTER_STRING, text, end) ? { value, end, state: 'wrapped' } : firstLine;
    }
  }
}

/** Reads the string that opens at `start`, if one does. */
export function readString(text: string, start: number, pieces?: ExcerptBuilder): ReadString | undefined {
  const opening = matchAt(STRING_OPENING, text, start);
  if (!opening) return undefined;
  const [whole, prefix = '', quote = '"'] = opening;
  return readStringBody(text, start + whole.length, { quote, prefix: prefix.toLowerCase() }, pieces);
}

/** JSON in a string whose quotes are escaped by doubling them, as in CSV and cmd. */
export const DOUBLED_QUOTES = /"[{[]{1,4}""\w/y;
const UNDOUBLED = /[^"]+|""/y;

/** Gives the offset after the closing quote. */
export function readDoubledQuotes(text: string, start: number, pieces: ExcerptBuilder): number {
  let at = start + 1;
  for (let match; (match = matchAt(UNDOUBLED, text, at)); at += match[0].length)
    pieces.add(match[0] === '""' ? '"' : match[0], at);
  return at + 1;
}
