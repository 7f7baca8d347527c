import type { Outline } from './outline';

// Where the parts of valid JSON stand. A log can be 100 MB, so only the containers on a path are ever opened.

const BACKSLASH = 92;
const STRUCTURE = /["[\]{}]/g;
const SCALAR = /[^\s,\]}]*/y;
const SEPARATORS = /[\s,:]*/y;
/** The end of a container this long is remembered, so that opening its parent does not read it again. */
const LONG = 4096;

function after(pattern: RegExp, text: string, offset: number): number {
  pattern.lastIndex = offset;
  return pattern.test(text) ? pattern.lastIndex : text.length;
}

function endOfString(text: string, start: number): number {
  for (let quote = text.indexOf('"', start + 1); quote >= 0; quote = text.indexOf('"', quote + 1)) {
    let before = quote - 1;
    while (text.charCodeAt(before) === BACKSLASH) before--;
    if ((quote - before) % 2 === 1) return quote + 1;
  }
  return text.length;
}

function endOfValue(text: string, start: number, ends: Map<number, number>): number {
  if (!'"[{'.includes(text.charAt(start))) return after(SCALAR, text, start);
  const open: number[] = [];
  let at = start;
  do {
    const mark = after(STRUCTURE, text, at) - 1;
    const known = ends.get(mark);
    const isClosing = text[mark] === '}' || text[mark] === ']';
    at = known ?? (text[mark] === '"' ? endOfString(text, mark) : mark + 1);
    if (known === undefined && !isClosing && text[mark] !== '"') open.push(mark);
    const from = isClosing ? (open.pop() ?? mark) : mark;
    if (at - from > LONG) ends.set(from, at);
  } while (open.length > 0 && at < text.length);
  return at;
}

class PlainOutline implements Outline {
  key?: Outline['key'];
  #children?: Map<string | number, Outline>;
  readonly #text: string;
  readonly #ends: Map<number, number>;

  constructor(
    text: string,
    readonly start: number,
    readonly end: number,
    ends: Map<number, number>,
  ) {
    this.#text = text;
    this.#ends = ends;
  }

  get children(): Map<string | number, Outline> | undefined {
    if ('[{'.includes(this.#text.charAt(this.start))) this.#children ??= this.#readChildren();
    return this.#children;
  }

  #readChildren(): Map<string | number, Outline> {
    const text = this.#text;
    const children = new Map<string | number, Outline>();
    let at = after(SEPARATORS, text, this.start + 1);
    while (at < this.end && !']}'.includes(text.charAt(at))) {
      const key = text[this.start] === '{' ? { start: at, end: endOfString(text, at) } : undefined;
      const start = key ? after(SEPARATORS, text, key.end) : at;
      const child = new PlainOutline(text, start, endOfValue(text, start, this.#ends), this.#ends);
      child.key = key;
      children.set(key ? String(JSON.parse(text.slice(key.start, key.end))) : children.size, child);
      at = after(SEPARATORS, text, child.end);
    }
    return children;
  }
}

/** The outline of the valid JSON between `start` and `end`. */
export const plainOutline = (text: string, start: number, end: number): Outline =>
  new PlainOutline(text, after(SEPARATORS, text, start), end, new Map());

/** Where each character of the JSON string at `start` stands. Only what is asked for is worked out. */
export function originsInString(text: string, { start, end }: Outline, length: number): (offset: number) => number {
  /** Where every `LONG`th character stands. */
  const marks = [start + 1];
  function advance(from: number, characters: number): number {
    let at = from;
    for (let left = characters; left > 0; left--) {
      if (text.charCodeAt(at) !== BACKSLASH) at++;
      else at += text[at + 1] === 'u' ? 6 : 2;
    }
    return at;
  }
  return (offset) => {
    if (offset >= length) return end - 1;
    const mark = Math.floor(offset / LONG);
    while (marks.length <= mark) marks.push(advance(marks.at(-1) ?? start, LONG));
    return advance(marks[mark] ?? start, offset % LONG);
  };
}
