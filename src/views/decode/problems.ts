import { fixKey } from '../../core/check/fixes';
import type { ItemProblem } from '../../core/decode/items';
import { bracketPath } from '../../core/json/path';
import { groupProblems } from '../problem-groups';
import { turnRange } from './amounts';
import type { Paste } from './paste';

export interface ShownProblem extends Pick<
  ItemProblem,
  'id' | 'severity' | 'message' | 'span' | 'event' | 'item' | 'path' | 'refusal' | 'source'
> {
  /** Its index in `Examined.problems`. */
  index: number;
  turn?: number;
  /** It is an error from the server, which has a card of its own when its item is chosen. */
  hasCard: boolean;
  /** Where it is, in words. */
  place: string;
  /** The name of the format whose rule found it. */
  formatName?: string;
  fix?: { label: string; key: string; certain: boolean };
  /** Two requests whose difference explains it. */
  compare?: { before: number; after: number; label: string };
}

/** The problems with one cause. `total` also counts those that are not listed. */
export interface ProblemGroup {
  first: ShownProblem;
  others: ShownProblem[];
  total: number;
}

const MAX_GROUPS = 60;
const MAX_IN_GROUP = 50;

function placeOf(paste: Paste, problem: ItemProblem): string {
  const { span, event, path = [], turns = [] } = problem;
  const item = paste.itemOf(problem);
  const [first] = turns;
  const isInConversation = first !== undefined && (paste.subjectOf(item)?.run?.turns.length ?? 0) > 1;
  const isOneLine = paste.lineOf(paste.text.length - 1) === 1;
  const inItem = event === undefined ? bracketPath(path) : `event ${event + 1}`;
  return [
    paste.examined.runs.length > 1 && item !== undefined && `Part ${paste.positionOf(item) + 1}`,
    isInConversation && turnRange(first, turns.at(-1) ?? first),
    span && !(isInConversation && isOneLine) && `Line ${paste.lineOf(span.start)}`,
    (!isInConversation || event !== undefined) && inItem,
  ]
    .filter(Boolean)
    .join(' · ');
}

/** For a problem with the cache: the request that breaks it, and the one before. */
export function comparisonFor({ examined }: Paste, problem: ItemProblem): ShownProblem['compare'] {
  const [position = 0] = problem.turns?.length ? [] : (problem.requests ?? []);
  const requests = examined.runs[problem.run ?? -1]?.requests ?? [];
  const [before, after] = [requests[position - 1], requests[position]];
  if (!before || !after?.cacheBreak) return undefined;
  return { before: before.item, after: after.item, label: `Compare ${position} and ${position + 1}` };
}

function shown(paste: Paste, problem: ItemProblem & { index: number }): ShownProblem {
  const { index, id, severity, message, span, event, refusal, source, path, fix } = problem;
  const item = paste.itemOf(problem);
  const about = paste.examined.items[item ?? -1];
  return {
    ...{ index, id, severity, message, span, event, refusal, source, item, path },
    turn: problem.turns?.[0],
    hasCard: id === 'server-error',
    place: placeOf(paste, problem),
    formatName: about?.format?.name,
    fix:
      fix && path && about?.kind === 'request'
        ? { label: fix.label, key: fixKey({ id, path }), certain: fix.certain }
        : undefined,
    compare: comparisonFor(paste, problem),
  };
}

export const problemGroups = (paste: Paste): ProblemGroup[] =>
  groupProblems(paste.examined.problems.map((problem, index) => ({ ...problem, index })))
    .slice(0, MAX_GROUPS)
    .map((group) => ({
      first: shown(paste, group[0]),
      others: group.slice(1, MAX_IN_GROUP).map((problem) => shown(paste, problem)),
      total: group.length,
    }));
