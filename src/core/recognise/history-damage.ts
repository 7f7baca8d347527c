import { pathKey, prefixesOf } from '../json/path';
import type { ReadHistory } from '../readers/frameworks/reader';
import { isDamage, type TextProblem } from '../text/cursor';
import type { Document } from '../text/document';
import type { Found } from './found';

// What was cut or collapsed in the text of a framework's records.

/** Lists whose entries are messages, or parts of one. */
const HOLDS_CALLS = /^(?:content|parts|tool_calls|.*messages|kwargs|data|message|rawItem|attributes)$/;
const ARGUMENTS = /^(?:input|args|arguments)$/;

/** Whether a call or a result may be missing because of it. */
export const hidesPairing = (problem: TextProblem): boolean =>
  isDamage(problem) &&
  (problem.kind !== 'lost' || problem.path.every((step) => typeof step === 'number' || HOLDS_CALLS.test(step)));

/** A repr is full of things that are not JSON, such as sets. They matter only in arguments. */
const matters = ({ kind, path }: TextProblem): boolean =>
  (kind !== 'code' && kind !== 'mended') || path.some((step) => ARGUMENTS.test(String(step)));

/** The problems in the documents of these records, with paths that start with the index of a record. */
export function textProblemsOf(records: readonly Found[]): TextProblem[] {
  const indexes = new Map<Document, Map<string, number>>();
  records.forEach(({ document, path }, index) => {
    if (document.textProblems.length === 0) return;
    indexes.set(document, (indexes.get(document) ?? new Map<string, number>()).set(pathKey(path), index));
  });
  return [...indexes].flatMap(([document, indexAt]) => {
    const [first = 0] = indexAt.values();
    return document.textProblems.filter(matters).flatMap((problem) => {
      const owner = prefixesOf(problem.path).findLast((prefix) => indexAt.has(pathKey(prefix)));
      if (owner)
        return { ...problem, path: [indexAt.get(pathKey(owner)) ?? first, ...problem.path.slice(owner.length)] };
      // Between two records, a whole one may be missing.
      const isBeside = problem.path.length <= (records[first]?.path.length ?? 0);
      return problem.kind === 'lost' && !isBeside ? [] : { ...problem, path: [first] };
    });
  });
}

/** Gives each problem to the last history that begins at or before its record. */
export function byHistory(histories: readonly ReadHistory[], problems: TextProblem[]): TextProblem[][] {
  const shares = histories.map((): TextProblem[] => []);
  const recordOf = ({ path }: TextProblem): number => Number(path[0]);
  let index = 0;
  for (const problem of problems.sort((a, b) => recordOf(a) - recordOf(b))) {
    while (Number(histories[index + 1]?.at[0]) <= recordOf(problem)) index++;
    shares[index]?.push(problem);
  }
  return shares;
}
