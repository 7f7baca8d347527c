import { count, type Listing, type Mark, type Tone } from '../../core';

export interface Token {
  kind?: 'key' | 'string' | 'literal' | 'cut';
  text: string;
}

const MAX_LINE_LENGTH = 3000;
const TOKEN = /("(?:[^"\\]|\\.)*"?)(:?)|(-?\d[\d.e+-]*|true|false|null)|[^"\dtfn-]+|./g;

/** Later tones paint over earlier ones. */
const LAYERS: readonly Tone[] = ['focus', 'signal', 'changed', 'info', 'warning', 'error'];

export function tokenise(line: string, isText: boolean): Token[] {
  const shown = line.slice(0, MAX_LINE_LENGTH);
  const tokens: Token[] = isText
    ? [{ text: shown }]
    : Array.from(shown.matchAll(TOKEN), ([text, string, colon, literal]) => ({
        text,
        kind: string ? (colon ? 'key' : 'string') : literal ? 'literal' : undefined,
      }));
  return shown === line
    ? tokens
    : [...tokens, { kind: 'cut', text: ` … ${count(line.length - shown.length, 'more character')}` }];
}

/** The tone of each line that has one. A fault in a long value marks only its first line. */
export function tonesOf(listing: Listing, marks: readonly Mark[], keys: readonly string[]): Map<number, Tone> {
  const tones = new Map<number, Tone>();
  const pointedAt = (line: string): boolean => keys.some((key) => line.trimStart().startsWith(`"${key}":`));
  const spots =
    keys.length === 0
      ? []
      : listing.lines.flatMap((line, index): Mark[] =>
          pointedAt(line) ? [{ path: listing.pathAt(index), tone: 'focus' }] : [],
        );
  const shown = keys.length === 0 ? marks : [...spots, ...marks.filter(({ tone }) => tone === 'error')];
  for (const tone of LAYERS) {
    for (const { path } of shown.filter((mark) => mark.tone === tone)) {
      const { first, last } = listing.rangeOf(path);
      const end = tone !== 'focus' && (last - first > 8 || first === 0) ? first : last;
      for (let line = first; line <= end; line++) tones.set(line, tone);
    }
  }
  return tones;
}
