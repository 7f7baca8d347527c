import type { Span } from '../core/model/problem';
import { lastAtMost } from '../core/text/excerpt';

/** A text as it reads once a wrapping is taken off. */
export interface Reading {
  text: string;
  /** The pieces of the typed text that a span was read from. Line breaks and such between them are left out. */
  piecesOf(span: Span): Span[];
}

/** A span of the outer text, which reads as itself or else as `text`. */
export interface Segment extends Span {
  text?: string;
}

export const asTyped = (text: string): Reading => ({ text, piecesOf: (span) => [span] });

/** The segments, one after the other. */
export function joined(outer: Reading, segments: readonly Segment[]): Reading {
  const starts: number[] = [];
  const parts = segments.map(({ start, end, text }) => text ?? outer.text.slice(start, end));
  let length = 0;
  for (const part of parts) {
    starts.push(length);
    length += part.length;
  }
  const piecesOf = ({ start, end }: Span): Span[] => {
    const first = lastAtMost(starts, start);
    return segments.slice(first, lastAtMost(starts, end - 1) + 1).flatMap((segment, index) => {
      const shift = segment.start - (starts[first + index] ?? 0);
      const overlap = { start: Math.max(segment.start, start + shift), end: Math.min(segment.end, end + shift) };
      const piece = segment.text === undefined ? overlap : segment;
      return piece.end > piece.start && segment.text !== '' ? outer.piecesOf(piece) : [];
    });
  };
  return { text: parts.join(''), piecesOf };
}

/** Reads each match of `pattern` as what `read` gives, or as it stands where that gives nothing. */
export function replaced(
  outer: Reading,
  pattern: RegExp,
  read: (match: RegExpExecArray) => string | undefined,
): Reading {
  const segments: Segment[] = [];
  let copied = 0;
  for (const match of outer.text.matchAll(pattern)) {
    const text = read(match);
    if (text === undefined) continue;
    const end = match.index + match[0].length;
    segments.push({ start: copied, end: match.index }, { start: match.index, end, text });
    copied = end;
  }
  return segments.length === 0 ? outer : joined(outer, [...segments, { start: copied, end: outer.text.length }]);
}
