import { compactJson } from '../../core/json/print';
import type { Json } from '../../core/json/value';
import type { Problem } from '../../core/model/problem';
import { readLiteral } from '../../core/text/literal';

/** What an edit must leave a step as. Without `fits`, it may be any text. */
export interface Shape {
  fits?: (value: Json) => boolean;
  expected?: string;
}

const refused = (message: string, start: number): { problem: Problem } => ({
  problem: { id: 'syntax', severity: 'error', message, span: { start, end: start + 1 } },
});

/** Deleting the last entry of a list leaves a comma behind, which the tolerant reader forgives. */
export function readEdit(source: string, shape?: Shape): { json?: string; problem?: Problem } {
  try {
    const { value, textProblems, end } = readLiteral(source, 0);
    const [first] = textProblems;
    if (first) return refused(first.message, first.span.start);
    if (source.slice(end).trim()) return refused('There is text after the end of the JSON.', end);
    return shape?.fits?.(value) === false ? refused(shape.expected ?? '', 0) : { json: compactJson(value) };
  } catch (error) {
    return refused((error as Error).message, 0);
  }
}
