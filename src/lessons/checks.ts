import type { CallCheck } from '../core/check/calls';
import { asObject, asText, type JsonObject } from '../core/json/value';
import { isFailure } from '../core/loop/calls';
import type { Step } from '../core/loop/steps';
import { allParts, partsOfType, type Turn } from '../core/model/conversation';
import { pairCalls } from '../core/model/pairing';
import { requiredOf, typesOf } from '../core/schema/walk';
import type { Attempt, LaneRun } from './lesson';

// Whether each exercise is done. These look at the tools and the steps of the run, and never at what is on screen.

/** The schema of the only tool, if it has this name and has kept these keys. */
function schemaOf({ validTools: [tool, ...others] }: Attempt, name: string, keys: string[]): JsonObject | undefined {
  const schema = asObject(tool?.schema);
  const hasKeys = keys.every((key) => key in asObject(schema.properties));
  return tool?.name === name && others.length === 0 && hasKeys ? schema : undefined;
}

export const isRenamed = (attempt: Attempt): boolean => schemaOf(attempt, 'track_order', ['order_id']) !== undefined;

export function hasCarrier(attempt: Attempt): boolean {
  const { carrier } = asObject(schemaOf(attempt, 'order_answer', ['status', 'eta_days'])?.properties);
  return attempt.switches.purpose === 'structured' && typesOf(asObject(carrier)).join() === 'string';
}

export function requiresBothKeys(attempt: Attempt): boolean {
  const keys = ['order_id', 'include_items'];
  const schema = schemaOf(attempt, 'get_order_status', keys) ?? {};
  const isNullable = typesOf(asObject(asObject(schema.properties).include_items)).includes('null');
  return keys.every((key) => requiredOf(schema).includes(key)) && !isNullable;
}

export const isBookingValid = (attempt: Attempt): boolean =>
  schemaOf(attempt, 'book_room', ['guests', 'agenda']) !== undefined;

const inSomeLane =
  (holds: (lane: LaneRun) => boolean) =>
  ({ runs }: Attempt): boolean =>
    runs.some(holds);

const stepsOf = <Kind extends Step['kind']>({ steps }: LaneRun, kind: Kind): Extract<Step, { kind: Kind }>[] =>
  steps.filter((step): step is Extract<Step, { kind: Kind }> => step.kind === kind);

const isAnswered = (lane: LaneRun): boolean => stepsOf(lane, 'answer').some(({ ending }) => ending === 'answered');

/** Each call that reached Run tool, with what came of it there. Results that were typed in do not count. */
const callsIn = (lane: LaneRun): (CallCheck & { outcome: JsonObject })[] =>
  stepsOf(lane, 'run')
    .filter(({ record }) => !record?.edited)
    .flatMap(({ checks, outcomes }) => checks.map((check, index) => ({ ...check, outcome: outcomes[index] ?? {} })));

/** The turns of the last request, if the provider refused it. */
function refusedTurns({ format, steps }: LaneRun): Turn[] {
  const last = steps.at(-1);
  return last?.kind === 'reply' && last.exchange.status === 400 ? format.request.read(last.request.body).turns : [];
}

export const looksUpB02 = inSomeLane(
  (lane) =>
    isAnswered(lane) &&
    callsIn(lane).some(
      ({ args, outcome }) => asText(asObject(args).order_id).toUpperCase() === 'B-02' && !isFailure(outcome),
    ),
);

export const sendsBrokenJson = inSomeLane((lane) => callsIn(lane).some(({ call }) => call.args === undefined));

export const leavesCallUnanswered = inSomeLane((lane) =>
  pairCalls(refusedTurns(lane)).pairs.some(({ results }) => results.length === 0),
);

export const handlerThrows = inSomeLane(
  (lane) =>
    isAnswered(lane) && callsIn(lane).some(({ outcome }) => /^\w*Error: no such order/i.test(asText(outcome.error))),
);

export const retriesToWholeCall = inSomeLane((lane) =>
  stepsOf(lane, 'reply').some(({ record, failure }) => record?.retried !== undefined && !failure),
);

export const changesReasoning = inSomeLane((lane) => {
  const received = stepsOf(lane, 'normalise').flatMap(({ reply }) => partsOfType(reply.parts, 'reasoning'));
  const sent = partsOfType(allParts(refusedTurns(lane)), 'reasoning');
  return sent.some(({ text }) => !received.some((part) => part.text === text));
});

/** The first result that the model could not read, in the sample run. */
const BAD_TURN = 20;

export const namesBadTurn = ({ answer }: Attempt): boolean => answer.match(/\d+/g)?.join() === String(BAD_TURN);
