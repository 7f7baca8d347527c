import { unreadable, type ReadProblem } from '../tools/read-problem';
import type { Definition } from './definition';
import { contains, ERROR, type Syntax } from './syntax';

function problemAt(error: Syntax): ReadProblem {
  const before = error.parent?.children.findLast((sibling) => sibling.end <= error.start && sibling.text !== '');
  const end = before?.end ?? error.start;
  const span = error.text === '' ? { start: Math.max(0, end - 1), end } : error;
  return unreadable('The code cannot be read from here on. Look for a missing or extra comma, bracket or quote.', span);
}

/**
 * Adds the first syntax error of each definition to its problems, and returns the first of those between two
 * definitions. Later ones mostly follow from the first. `isHarmless` picks out errors that cannot hide a tool.
 */
export function placeSyntaxProblems(
  nodes: readonly Syntax[],
  definitions: readonly Definition[],
  isHarmless: (error: Syntax) => boolean,
): ReadProblem[] {
  const outside: ReadProblem[] = [];
  const inOrder = definitions.toSorted((a, b) => a.span.start - b.span.start);
  const reported = new Set<Definition | number>();
  let passed = 0;
  for (const error of nodes.filter((node) => node.type === ERROR && !isHarmless(node))) {
    while ((inOrder[passed]?.span.end ?? Infinity) < error.start) passed++;
    const next = inOrder[passed];
    const owner = next && contains(next.span, error) ? next : undefined;
    if (reported.has(owner ?? passed)) continue;
    reported.add(owner ?? passed);
    (owner?.problems ?? outside).push(problemAt(error));
  }
  return outside;
}
