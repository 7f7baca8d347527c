import type { MockMove, Step, StepRecord } from '../core/loop/steps';
import type { Tape } from '../workspace/run-state';
import type { Lane } from './lane';

/** A step to make again, and the record to make it from. */
export interface Replacement {
  lane: Lane;
  index: number;
  record?: StepRecord;
}

const isUsers = ({ record }: Step): boolean => record?.edited === true || record?.move?.chosen === true;

/** The step that Undo takes back at `index`: that step if the user changed it, or the change that led to a refusal. */
export function undoableAt(steps: readonly Step[], index: number): number | undefined {
  const step = steps[index];
  if (step && isUsers(step)) return index;
  const isRefusal = step?.kind === 'reply' && step.failure?.retry === false;
  const cause = isRefusal ? steps.findLastIndex((earlier, at) => at < index && isUsers(earlier)) : -1;
  return cause < 0 ? undefined : cause;
}

/** Whether making a step again drops live replies or later changes. */
export function losesWork({ lane, index }: Replacement): boolean {
  const later: Tape = lane.tape.slice(index + 1);
  return (
    later.some((record) => record?.live ?? record?.edited ?? record?.move?.chosen) || lane.tape[index]?.live === true
  );
}

/** Handlers can run again, so their results are not kept for Undo. */
export function edited(lane: Lane, index: number, text: string): Replacement {
  const step = lane.track.steps[index];
  const { original, followUp, edited: wasEdited } = step?.record ?? {};
  const replaced = step?.kind === 'run' || followUp !== undefined ? undefined : step?.record;
  return { lane, index, record: { text, edited: true, followUp, original: wasEdited ? original : replaced } };
}

export function undone(lane: Lane, index: number): Replacement {
  const { original, followUp, retried } = lane.track.steps[index]?.record ?? {};
  // A link does not hold the live reply that an edit replaced, so that request is sent again.
  const isKept = original?.text !== undefined || original?.move !== undefined;
  if (isKept) return { lane, index, record: original };
  return { lane, index, record: followUp === undefined && !retried ? undefined : { followUp, retried } };
}

/** The same calls for every lane on the mock that has reached the reply at `index`. */
export const chosen = (lanes: readonly Lane[], index: number, calls: MockMove['calls']): Replacement[] =>
  lanes
    .filter(({ track, wiring }) => track.steps[index - 1]?.kind === 'request' && wiring.destination === 'mock')
    .map((lane) => ({ lane, index, record: { move: { calls, chosen: true }, retried: lane.tape[index]?.retried } }));
