import { pathKey, type Path } from '../../json/path';
import { isError, type Problem } from '../../model/problem';
import type { Item, ItemProblem } from '../items';
import type { TurnIndexes } from './finish';
import type { Told } from './gather';
import { isResult } from './units';

/**
 * Whether a request needs its provider's rules. Checking each would read every turn once for each request, so one
 * that the next only adds to is checked as part of that one. A reply proves nothing: some servers take anything.
 */
export function needsRules(requests: readonly Told[], index: number, items: readonly Item[]): boolean {
  const [previous, told, next] = [requests[index - 1], requests[index], requests[index + 1]];
  if (!told || !next || next.telling.isSequel) return true;
  const [before, answer] = [items[previous?.answer ?? -1], items[told.answer ?? -1]];
  if (answer?.kind === 'error' && !answer.retry) return before?.kind !== 'error' || before.message !== answer.message;
  const { units } = told.telling;
  const firstAdded = next.telling.units[units.length];
  const endsTooSoon = units.at(-1)?.turn.role === 'assistant' || (firstAdded !== undefined && isResult(firstAdded));
  const isOnlyAddedTo = next.change?.differences.every(({ area, kind }) => area === 'system' && kind === 'changed');
  return endsTooSoon || !isOnlyAddedTo;
}

/** Gives the turn that a path in a request leads into. */
function turnFinder(
  { telling: { sent, turnOf }, slots }: Told,
  indexes: TurnIndexes,
): (path: Path) => number[] | undefined {
  const turns = new Map<string, number | undefined>();
  turnOf.forEach((turn, unit) => {
    if (turn !== turnOf[unit - 1]) turns.set(pathKey(sent.placed(turn).at), indexes.get(slots[unit]?.turn));
  });
  return (path) => {
    const turn = turns.get(pathKey(path.slice(0, 2)));
    return turn === undefined ? undefined : [turn];
  };
}

/** A server that replied has not refused the request, whatever the rule says. */
const asAccepted = (problem: Problem): Problem =>
  isError(problem)
    ? {
        ...problem,
        severity: 'warning',
        refusal: undefined,
        message: `${problem.message} This server still accepted the request.`,
      }
    : problem;

export function placeRuleProblems(
  problems: readonly Problem[],
  told: Told,
  items: readonly Item[],
  indexes: TurnIndexes,
): ItemProblem[] {
  if (problems.length === 0) return [];
  const answer = items[told.answer ?? -1];
  const wasAccepted = answer?.kind === 'reply' && !answer.reply.error;
  const turnAt = turnFinder(told, indexes);
  const standing = wasAccepted ? problems.filter(({ isGuess }) => !isGuess).map(asAccepted) : problems;
  return standing.map((problem) => ({
    ...problem,
    item: told.telling.item,
    turns: turnAt(problem.path ?? []),
  }));
}

/** The problems of the error that a request got, at the turn that it points to. */
export function placeRefusal(problems: readonly Problem[], told: Told, indexes: TurnIndexes): ItemProblem[] {
  return problems.map((problem) => ({
    ...problem,
    item: told.answer,
    turns: problem.path && turnFinder(told, indexes)(problem.path),
  }));
}

/** Keeps each problem for the first item that has it, since later requests repeat it. */
export function onceEach(problems: readonly ItemProblem[]): ItemProblem[] {
  const firstItem = new Map<string, number | undefined>();
  return problems.filter(({ id, severity, item, turns, path = [], message }) => {
    const key = `${id} ${severity} ${turns ? pathKey([...turns, ...path.slice(2)]) : message}`;
    if (!firstItem.has(key)) firstItem.set(key, item);
    return firstItem.get(key) === item;
  });
}
