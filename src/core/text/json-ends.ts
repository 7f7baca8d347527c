import type { Excerpt } from './excerpt';

// Finds where values of JSON end without parsing them. It does not check that they are valid.

const BACKSLASH = 92;
const STRUCTURE = /["[\]{}]/g;
const SCALAR = /[^\s,\]}]*/y;
/** The end of a value this long is remembered, so that a search inside or around it need not read it again. */
const LONG = 1024;

/** The offset after what a sticky or global pattern matches. */
export function after(pattern: RegExp, text: string, offset: number): number {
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

export class JsonEnds {
  readonly #known = new Map<number, number>();

  constructor(readonly text: string) {}

  /** The end of the value at `start`. The search gives up at `limit`. */
  of(start: number, limit = this.text.length): number {
    const { text } = this;
    if (!'"[{'.includes(text.charAt(start))) return after(SCALAR, text, start);
    const open: number[] = [];
    let at = start;
    do {
      const mark = after(STRUCTURE, text, at) - 1;
      const known = this.#known.get(mark);
      at = known ?? mark + 1;
      if (known !== undefined) continue;
      if (text[mark] === '"') at = this.#note(mark, endOfString(text, mark));
      else if (text[mark] === '{' || text[mark] === '[') open.push(mark);
      else this.#note(open.pop() ?? mark, at);
    } while (open.length > 0 && at < limit);
    return at;
  }

  #note(start: number, end: number): number {
    if (end - start > LONG) this.#known.set(start, end);
    return end;
  }
}

const byExcerpt = new WeakMap<Excerpt, JsonEnds>();

/** What parsing has learned of a text also serves to find places in it. */
export function endsIn(source: Excerpt): JsonEnds {
  const ends = byExcerpt.get(source) ?? new JsonEnds(source.text);
  byExcerpt.set(source, ends);
  return ends;
}
