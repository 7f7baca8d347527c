import type { Span } from '../model/problem';

/** Text taken out of the paste, perhaps unescaped, that still knows where each character came from. */
export interface Excerpt {
  text: string;
  origin(offset: number): number;
}

export const wholeText = (text: string): Excerpt => ({ text, origin: (offset) => offset });

export const originOf = (excerpt: Excerpt, { start, end }: Span): Span => ({
  start: excerpt.origin(start),
  end: excerpt.origin(end),
});

/** The index of the last entry of an ascending list that is at most `value`. */
export function lastAtMost(sorted: readonly number[], value: number): number {
  let low = 0;
  for (let high = sorted.length; high - low > 1;) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] ?? 0) <= value) low = middle;
    else high = middle;
  }
  return low;
}

export class ExcerptBuilder {
  text = '';
  readonly #starts: number[] = [];
  readonly #origins: number[] = [];

  /** Adds a piece that stood at `offset` in the outer text. */
  add(piece: string, offset: number): void {
    this.#starts.push(this.text.length);
    this.#origins.push(offset);
    this.text += piece;
  }

  within(outer: Excerpt): Excerpt {
    return {
      text: this.text,
      origin: (offset) => {
        const piece = lastAtMost(this.#starts, offset);
        return outer.origin((this.#origins[piece] ?? 0) + offset - (this.#starts[piece] ?? 0));
      },
    };
  }
}

/** Returns a function from an offset to its line number, counted from 1. */
export function lineFinder(text: string): (offset: number) => number {
  const starts = [0];
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
  return (offset) => lastAtMost(starts, offset) + 1;
}

/** What a sticky or global pattern matches at `offset`. */
export function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

export function endOfLine(text: string, offset: number): number {
  const end = text.indexOf('\n', offset);
  return end < 0 ? text.length : end;
}
