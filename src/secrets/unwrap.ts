import { withoutWraps } from './line-breaks';
import { replaced, type Reading } from './reading';

const CHUNK_SIZE = /\r?\n[\da-f]{1,6}\r?\n/gi;
/** Where one string literal ends and the next goes on with it, as Python and Node print a long one. */
const SEAM = /(?<=[\w-])(["'])(?: ?\+\s{0,80}|\r?\n[ \t]{0,80}(?:\+ ?)?)b?\1(?=[\w-])/g;

const ENTITIES: Record<string, string> = { quot: '"', apos: "'", amp: '&', lt: '<', gt: '>', nbsp: ' ' };
const ESCAPE = new RegExp(
  [
    String.raw`(?<colour>(?:\x1b|\\{1,4}(?:u001[bB]|x1[bB]|033))\[[\d;]{0,20}[mK]|[\u200b\u00ad])`,
    String.raw`&(?:(?<entity>quot|apos|amp|lt|gt|nbsp)|#(?<number>\d{2,3}|x[\dA-Fa-f]{2}));`,
    String.raw`(?:\\{1,4}(?:u00|x)|%)(?<hex>[2-7][\dA-Fa-f])`,
    String.raw`\\{1,7}(?<slash>\/)|\^(?<caret>["\\{}[\]&%^])|(?<space>\u00a0)`,
  ].join('|'),
  'g',
);
/** Other ways to write a quote that is inside a string, each with the sign that a text uses it. */
const INNER_QUOTES: [sign: RegExp, quote: RegExp][] = [
  [/\{["`]"\w/, /["`]"/g], // CSV and PowerShell
  [/'(?:data:|event:|\[?\{")/, /\\(?<!\\\\)\\"/g], // JSON in a Python string
];

function readEscape({ groups = {} }: RegExpExecArray): string | undefined {
  const { colour, entity, number, hex, slash, caret, space } = groups;
  if (colour) return '';
  if (space) return ' ';
  if (entity) return ENTITIES[entity];
  return slash ?? caret ?? String.fromCharCode(Number(hex ? `0x${hex}` : `0${number ?? ''}`));
}

/** Whether it is an HTTP body in chunks, each of which states its size. */
export const isChunked = (text: string): boolean =>
  /transfer-encoding: *chunked/i.test(text) && text.search(CHUNK_SIZE) >= 0;

/** The text without whatever can cut through a secret or hide its name: line breaks, colours and escapes. */
export function unwrapped(typed: Reading): Reading {
  const whole = isChunked(typed.text) ? replaced(typed, CHUNK_SIZE, () => '') : typed;
  const unescaped = replaced(withoutWraps(replaced(whole, SEAM, () => '')), ESCAPE, readEscape);
  return INNER_QUOTES.reduce(
    (reading, [sign, quote]) => (sign.test(reading.text) ? replaced(reading, quote, () => '\\"') : reading),
    unescaped,
  );
}
