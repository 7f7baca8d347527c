import type { Json, JsonObject } from '../../json/value';
import { LimitError } from '../../limits';
import type { Span } from '../../model/problem';
import type { Outline } from '../../text/outline';
import type { ReadProblem } from '../tools/read-problem';

/** A value that was worked out from source, and where its parts were written. */
export interface Placed<Value extends Json = Json> {
  value: Value;
  outline: Outline;
}

/** One tool as its source defines it. */
export interface Definition {
  span: Span;
  name: Placed<string>;
  description?: Placed<string>;
  parameters: Placed<JsonObject>;
  /** Set where the source or its framework decides it. */
  strict?: boolean;
  problems: ReadProblem[];
}

/** What a reader of source makes of a text. */
export interface Reading {
  readAs: string;
  definitions: Definition[];
  /** Those that belong to no one tool. */
  problems: ReadProblem[];
  /** False where the definitions are only likely, or are plain data. Tools that are written out as data then come first. */
  isCertain: boolean;
}

export const outlineAt = ({ start, end }: Span, children?: Iterable<[string | number, Outline]>): Outline => ({
  start,
  end,
  children: children && new Map(children),
});

export const placedAt = <Value extends Json>(value: Value, span: Span): Placed<Value> => ({
  value,
  outline: outlineAt(span),
});

const MAX_STEPS = 1_000_000;

/** A few definitions that each use the one before twice can stand for more than fits in memory. */
export class Budget {
  spent = 0;

  spend(steps: number): void {
    this.spent += steps;
    if (this.spent > MAX_STEPS)
      throw new LimitError('The definitions here expand to many times the size of the text, which is past the limit.');
  }
}
