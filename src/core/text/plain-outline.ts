import { after, type JsonEnds } from './json-ends';
import type { Outline } from './outline';

// Where the parts of valid JSON stand. A log can be 100 MB, so only the containers on a path are ever opened.

const SEPARATORS = /[\s,:]*/y;
const MARK_EVERY = 4096;

function childrenOf(ends: JsonEnds, { start, end }: Outline): Map<string | number, Outline> {
  const { text } = ends;
  const children = new Map<string | number, Outline>();
  let at = after(SEPARATORS, text, start + 1);
  while (at < end && !']}'.includes(text.charAt(at))) {
    const key = text[start] === '{' ? { start: at, end: ends.of(at) } : undefined;
    const child = plainOutline(ends, key?.end ?? at, key);
    children.set(key ? String(JSON.parse(text.slice(key.start, key.end))) : children.size, child);
    at = after(SEPARATORS, text, child.end);
  }
  return children;
}

class PlainOutline implements Outline {
  readonly end: number;
  readonly #ends: JsonEnds;
  #children?: Outline['children'];

  constructor(
    ends: JsonEnds,
    readonly start: number,
    readonly key?: Outline['key'],
  ) {
    this.#ends = ends;
    this.end = ends.of(start);
  }

  get children(): Outline['children'] {
    if ('[{'.includes(this.#ends.text.charAt(this.start))) this.#children ??= childrenOf(this.#ends, this);
    return this.#children;
  }
}

/** The outline of the first value from `offset` on. */
export const plainOutline = (ends: JsonEnds, offset: number, key?: Outline['key']): Outline =>
  new PlainOutline(ends, after(SEPARATORS, ends.text, offset), key);

/** Where each character of the JSON string at `start` stands. Only what is asked for is worked out. */
export function originsInString(text: string, { start, end }: Outline, length: number): (offset: number) => number {
  /** Where every `MARK_EVERY`th character stands. */
  const marks = [start + 1];
  function advance(from: number, characters: number): number {
    let at = from;
    for (let left = characters; left > 0; left--) {
      if (text[at] !== '\\') at++;
      else at += text[at + 1] === 'u' ? 6 : 2;
    }
    return at;
  }
  return (offset) => {
    if (offset >= length) return end - 1;
    const mark = Math.floor(offset / MARK_EVERY);
    while (marks.length <= mark) marks.push(advance(marks.at(-1) ?? start, MARK_EVERY));
    return advance(marks[mark] ?? start, offset % MARK_EVERY);
  };
}
