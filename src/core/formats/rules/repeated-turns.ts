import type { Edit } from '../../json/edit';
import { allParts, partsOfType, type CallPart, type Turn } from '../../model/conversation';
import { partsText } from '../../model/turn-text';
import { codeList } from '../../words';
import { SOURCES, type RuleContext, type RuleProblem } from './rule';

// A loop that appends the model's turn once for each call leaves copies of that turn among the results.

const callsOf = ({ parts }: Turn): CallPart[] => partsOfType(parts, 'call');

function isCopy(turn: Turn, original: Turn): boolean {
  const id = callsOf(turn)[0]?.id;
  return Boolean(id) && id === callsOf(original)[0]?.id && partsText(turn.parts) === partsText(original.parts);
}

/** Each such turn, followed by its copies. Some servers reuse ids, so copies that are all answered do not count. */
function copiedTurns({ conversation, pairing }: RuleContext): Turn[][] {
  const unanswered = new Set(pairing.pairs.flatMap(({ call, results }) => (results.length > 0 ? [] : call)));
  if (unanswered.size === 0) return [];
  const groups: Turn[][] = [];
  for (const turn of conversation.turns.filter(({ parts }) => parts.some(({ type }) => type !== 'result'))) {
    const group = groups.at(-1);
    if (group?.[0] && isCopy(turn, group[0])) group.push(turn);
    else groups.push([turn]);
  }
  return groups.filter((group) => group.length > 1 && group.flatMap(callsOf).some((call) => unanswered.has(call)));
}

/** These calls seem to have other problems, which go away with the copies. */
export const callsInCopiedTurns = (context: RuleContext): Set<CallPart> =>
  new Set(copiedTurns(context).flat().flatMap(callsOf));

function repeatedTurns(context: RuleContext): RuleProblem[] {
  return copiedTurns(context).flatMap(([, ...copies]) => {
    const entries = new Map(allParts(copies).map(({ at }) => [at[1], at.slice(0, 2)]));
    const edits = [...entries.values()].map((path): Edit => ({ op: 'remove', path }));
    const fix = { label: 'Remove the copy', edits, certain: true };
    return copies.map((copy) => {
      const ids = callsOf(copy).map(({ id }) => id);
      return {
        path: copy.at,
        message: `The assistant turn with ${codeList(ids)} is in the history twice. Append it once, before the loop over its calls.`,
        values: { ids: ids.join(', ') },
        fix,
      };
    });
  });
}

export const TURN_REPEATED = {
  says: 'An assistant turn is in the history once, followed by all its results.',
  remedy: 'Append the turn before the loop over its calls, not inside it.',
  source: SOURCES.reports,
  check: repeatedTurns,
};
