import { leavesOf } from '../core/json/leaves';
import { compactJson } from '../core/json/print';
import { asObjects, type Json, type JsonObject } from '../core/json/value';
import { recorded } from '../core/loop/request';
import type { RunStep, Step, StepRecord } from '../core/loop/steps';
import type { Tape } from '../workspace/run-state';
import type { Lane } from './lane';
import { followUpsOn } from './track';

// A link of version 1 holds results but not the calls that they answer, and today's mock may make other calls.

/** A reply is followed by Normalise, Validate and then Run tool. */
const REPLY_TO_RUN = 3;

const outcomesIn = (record: StepRecord | null | undefined): JsonObject[] => asObjects(recorded(record ?? undefined));

const gist = (outcomes: readonly JsonObject[]): string =>
  compactJson(outcomes.map(({ name = null, result = null, error = null }) => [name, result, error]));

const valuesIn = (json: Json): string[] =>
  leavesOf(json).flatMap(({ value }) => (value === null ? [] : [compactJson(value)]));

/** Whether the calls just made are those that the saved steps from `index` on were made for. */
function areSameCalls({ checks, outcomes }: RunStep, index: number, tape: Tape, tapes: readonly Tape[]): boolean {
  const saved = outcomesIn(tape[index]);
  const namesMatch = saved.every(({ id, name }) => outcomes.some((fresh) => fresh.id === id && fresh.name === name));
  if (saved.length === 0 || !namesMatch) return false;
  const handlersAgree = tapes.some(
    (other) => !other[index]?.edited && gist(outcomesIn(other[index])) === gist(outcomes),
  );
  const laterEdits = tape.slice(index + 1).flatMap((record) => (record?.edited ? [record.text ?? ''] : []));
  const isQuoted = ({ call, args }: RunStep['checks'][number], at: number): boolean => {
    const { argsText } = call.part;
    const told = new Set(valuesIn(saved[at] ?? null));
    const isInEdit = laterEdits.some((text) => text.includes(argsText) || text.includes(compactJson(argsText)));
    return isInEdit || valuesIn(args).every((value) => told.has(value));
  };
  return handlersAgree || (saved.length === checks.length && checks.every(isQuoted));
}

/** The step that a record stands for, or none if the lane has taken another way than the saved one. */
async function stepFor(lane: Lane, index: number, tape: Tape, tapes: readonly Tape[]): Promise<Step | undefined> {
  const record = tape[index] ?? undefined;
  const { last } = lane.track;
  if ((last?.kind === 'answer') !== (record?.followUp !== undefined)) return undefined;
  const reply = tape[index - REPLY_TO_RUN];
  if (last?.kind !== 'validate' || reply?.move || reply?.text !== undefined) return lane.make(record, false);
  const fresh = await lane.make(undefined, false);
  if (fresh?.kind === 'run' && !areSameCalls(fresh, index, tape, tapes)) return undefined;
  return record?.edited ? lane.make(record, false) : fresh;
}

/**
 * Makes a lane's saved steps again, and sends nothing to a live server. `tapes` are those of all lanes. If the lane
 * takes another way, what the user put into the remaining steps is kept beside it, and the mock carries on.
 */
export async function replay(lane: Lane, tape: Tape, tapes: readonly Tape[]): Promise<void> {
  const { track } = lane;
  for (const [index, record] of tape.entries()) {
    if (track.last?.kind === 'answer' && !record) {
      track.pad(index + 1);
      continue;
    }
    const step = await stepFor(lane, index, tape, tapes);
    if (!step) return carryOn(lane, tape, index);
    track.add(step);
    lane.onStep();
  }
}

function carryOn(lane: Lane, tape: Tape, from: number): Promise<void> {
  const { track } = lane;
  const texts = tape
    .slice(from)
    .flatMap((record) => ((record?.edited ?? record?.live) && record?.text ? [record.text] : []));
  const later = track.unplaced.followUps.length;
  track.unplaced = { ...track.unplaced, followUps: [...followUpsOn(tape, from), ...track.unplaced.followUps] };
  track.queue({ texts });
  const target = (): number => (track.unplaced.followUps.length > later ? Infinity : tape.length - 1);
  return lane.drive({ target, isWatched: false });
}
