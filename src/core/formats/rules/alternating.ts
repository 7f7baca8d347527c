import type { Json } from '../../json/value';
import type { CallPart, Part, ResultPart } from '../../model/conversation';
import { code } from '../../words';
import { mergeTurns } from '../common/write-parts';
import { missingResult } from './history-checks';
import type { RuleContext, RuleProblem } from './rule';

// Checks for the formats in which all the results of one turn's calls are parts of the next turn.

const nameOf = ({ id, name }: CallPart): string => (id ? `${code(name)} (${code(id)})` : code(name));

/** For each part, the number of its turn once neighbours of one role are joined. */
const turnNumbers = ({ conversation }: RuleContext): Map<Part, number> =>
  new Map(
    mergeTurns(conversation.turns).flatMap(({ parts }, index) => parts.map((part): [Part, number] => [part, index])),
  );

/** Calls with no result in the next turn. `writeResults` gives results as entries for the history. */
export const unansweredInNextTurn =
  (writeResults: (results: readonly ResultPart[]) => Json[]) =>
  (context: RuleContext): RuleProblem[] => {
    const { pairing, conversation, places } = context;
    const numbers = turnNumbers(context);
    const turnOf = new Map(
      conversation.turns.flatMap((turn, index) => turn.parts.map((part): [Part, number] => [part, index])),
    );
    return pairing.pairs.flatMap(({ call, results: [result] }): RuleProblem[] => {
      const values = { id: call.id, next: Number(call.at[1]) + 1 };
      if (result && numbers.get(result) === (numbers.get(call) ?? 0) + 1) return [];
      if (result)
        return [
          {
            path: result.at,
            values,
            message: `The result for ${nameOf(call)} comes too late. It must be in the turn directly after its call.`,
          },
        ];
      const missing = [missingResult(call)];
      const next = conversation.turns[(turnOf.get(call) ?? 0) + 1];
      const beside = next?.parts.findLast(({ type }) => type === 'result')?.at;
      const [entry = null] = writeResults(missing);
      // Beside other results it is one more part of their turn. Otherwise it is a turn of its own.
      const edit = beside
        ? {
            path: [...beside.slice(0, -1), Number(beside.at(-1)) + 1],
            value: Object.values(entry ?? {})
              .flat()
              .at(-1) as Json,
          }
        : { path: [places.history, values.next], value: entry };
      return [
        {
          path: call.at,
          values,
          message: `The call to ${nameOf(call)} has no result in the next turn.`,
          fix: { label: 'Add an error result', edits: [{ op: 'insert', ...edit }], certain: false },
        },
      ];
    });
  };

/** Results that answer no call, or a call that has its result already. */
export const misplacedResults = ({ pairing }: RuleContext): RuleProblem[] => [
  ...pairing.orphans.map(({ at, callId, name }) => ({
    path: at,
    values: { turn: Number(at[1]) },
    message: `The result for ${code(callId || (name ?? ''))} has no call before it. The history was probably trimmed between the two, or the model's turn was not appended.`,
  })),
  ...pairing.pairs.flatMap(({ call, results }) =>
    results
      .slice(1)
      .map(({ at }) => ({
        path: at,
        values: { turn: Number(at[1]) },
        message: `The call to ${nameOf(call)} has more than one result.`,
      })),
  ),
];
