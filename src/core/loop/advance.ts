import { checkCalls, checkValue } from '../check/calls';
import { entriesAfter, nextMove } from '../check/next';
import { readCalls } from '../check/read-calls';
import { diagnoseReply } from '../check/reply';
import { checkRequest } from '../check/request';
import { historyOf, userEntries, withAppended } from '../formats/common/history';
import type { WireFormat } from '../formats/wire-format';
import { applyEdits } from '../json/edit';
import { valueAt } from '../json/path';
import { compactJson } from '../json/print';
import { asArray, asObject, asObjects, type Json, type JsonObject } from '../json/value';
import { resultFor, textOf } from '../model/conversation';
import type { Change } from '../model/problem';
import { parseJson } from '../text/parse-json';
import { count } from '../words';
import { invocationsIn, reasonsNotToRun, resultsOf, runCalls, toolsInRound } from './calls';
import { send } from './send';
import type {
  AnswerStep,
  LoopSetup,
  NormaliseStep,
  Ports,
  RequestStep,
  ResultStep,
  RunStep,
  Step,
  StepRecord,
  ValidateStep,
} from './steps';

const recorded = (record?: StepRecord): Json | undefined =>
  record?.text === undefined ? undefined : parseJson(record.text);

async function requestStep(format: WireFormat, made: Omit<RequestStep, 'kind' | 'problems'>): Promise<RequestStep> {
  const edited = recorded(made.record);
  const request =
    edited === undefined ? made.request : { path: made.record?.path ?? made.request.path, body: asObject(edited) };
  return {
    ...made,
    kind: 'request',
    request,
    changes: edited === undefined ? made.changes : [],
    problems: await checkRequest(format, request.body, { url: request.path }),
  };
}

/** A choice that stayed forced after a round of calls would never let the loop end. */
function releaseChoice({ request: codec }: WireFormat, body: JsonObject): { body: JsonObject; changes: Change[] } {
  const { toolChoice, parallel, tools } = codec.read(body);
  if (toolChoice?.mode !== 'required' && toolChoice?.mode !== 'tool') return { body, changes: [] };
  const path = codec.places.toolChoice;
  const value = valueAt(codec.write({ turns: [], tools, parallel, toolChoice: { mode: 'auto' } }).body, path);
  return {
    body: asObject(applyEdits(body, [value === undefined ? { op: 'remove', path } : { op: 'set', path, value }])),
    changes: [
      { kind: 'changed', path, message: 'The choice goes back to auto. Left forced, the loop could never end.' },
    ],
  };
}

function nextRequest(
  format: WireFormat,
  last: Step,
  appended: Json[],
  round: number,
  record?: StepRecord,
): Promise<RequestStep> {
  const longer = withAppended(format, last.request.body, appended);
  const hasRunCalls = last.kind === 'result' && last.appended.length > 0;
  const { body, changes } = hasRunCalls ? releaseChoice(format, longer) : { body: longer, changes: [] };
  const known = historyOf(format, last.request.body).length;
  return requestStep(format, { round, request: { path: last.request.path, body }, known, changes, record });
}

const ending = (
  { round, request }: Step,
  fields: Pick<AnswerStep, 'ending' | 'text'> & Partial<AnswerStep>,
): AnswerStep => ({
  kind: 'answer',
  round,
  request,
  errors: [],
  closing: [],
  ...fields,
});

async function answer(setup: LoopSetup, last: NormaliseStep, ports: Ports): Promise<AnswerStep> {
  const text = textOf(last.reply.parts);
  const closing = last.reply.parts.length > 0 ? setup.format.reply.ownTurn(last.body) : [];
  const sent = setup.format.request.read(last.request.body).output;
  if (!sent) return ending(last, { ending: 'answered', text, closing });
  const value = parseJson(text);
  if (value === undefined)
    return ending(last, { ending: 'answered', text, closing, errors: ['The answer is not valid JSON.'] });
  const { args, violations, unusable } = await checkValue(value, { sent, written: setup.shape?.tool }, ports.validate);
  return ending(last, { ending: 'answered', text, closing, value: args, errors: unusable ? [unusable] : violations });
}

async function afterNormalise(setup: LoopSetup, last: NormaliseStep, ports: Ports): Promise<Step> {
  const { round, request, body, reply } = last;
  const { action, advice } = nextMove(reply);
  if (action === 'finish') return answer(setup, last, ports);
  if (action === 'halt')
    return ending(last, {
      ending: 'halted',
      text: textOf(reply.parts, 'refusal') || textOf(reply.parts),
      errors: [advice],
    });
  // A paused or discarded reply passes through the remaining steps with no call, which keeps the lanes abreast.
  const checks = action === 'run' ? await checkCalls(last.calls, toolsInRound(setup, request), ports.validate) : [];
  return { kind: 'validate', round, request, body, reply, checks };
}

async function afterValidate(
  { format, shape }: LoopSetup,
  last: ValidateStep,
  steps: readonly Step[],
  ports: Ports,
  record?: StepRecord,
): Promise<Step> {
  const [only] = last.checks;
  if (
    shape?.forced &&
    last.checks.length === 1 &&
    only?.call.part.name === shape.tool.name &&
    reasonsNotToRun(only).length === 0
  ) {
    const closing = [
      ...format.reply.ownTurn(last.body),
      ...format.reply.writeResults([resultFor(only.call.part, 'Received.')]),
    ];
    return ending(last, { ending: 'answered', text: only.call.part.argsText, value: only.args, closing });
  }
  const given = recorded(record);
  const outcomes = given === undefined ? await runCalls(last.checks, invocationsIn(steps), ports) : asObjects(given);
  // Handlers may read the clock or roll dice, so what they gave is kept.
  return { ...last, kind: 'run', outcomes, record: { text: compactJson(outcomes), edited: record?.edited } };
}

function sendResults(
  format: WireFormat,
  { round, request, body, reply, checks, outcomes }: RunStep,
  record?: StepRecord,
): ResultStep {
  const { ownTurn, results } = entriesAfter(format, { body, reply }, resultsOf(checks, outcomes));
  const given = recorded(record);
  const appended = given === undefined ? [...ownTurn, ...results] : asArray(given);
  return { kind: 'result', round, request, body, reply, appended, ownTurnLength: ownTurn.length, record };
}

/** Whether `advance` would give another step, without a follow-up or a retry. */
export const canAdvance = (last: Step | undefined): boolean =>
  last?.kind !== 'answer' && !(last?.kind === 'reply' && last.failure);

/**
 * The step that follows `steps`, or none if the lane has ended. Steps are never changed, so going back is
 * an index. With a `record`, the step is made from that, and nothing is sent or run.
 */
export async function advance(
  setup: LoopSetup,
  steps: readonly Step[],
  ports: Ports,
  record?: StepRecord,
): Promise<Step | undefined> {
  const { format, opening, maxRounds } = setup;
  const last = steps.at(-1);
  switch (last?.kind) {
    case undefined:
      return requestStep(format, {
        round: 1,
        request: { path: opening.path, body: opening.body },
        known: 0,
        changes: opening.changes,
        record,
      });
    case 'request':
      return send(format, last, ports, record);
    case 'reply': {
      const { round, request, reply, failure } = last;
      if (!reply || failure) return undefined;
      const body = asObject(last.body);
      const calls = readCalls(reply);
      const problems = diagnoseReply({
        format,
        body,
        reply,
        calls,
        streamed: last.events !== undefined,
        partial: false,
      });
      return { kind: 'normalise', round, request, body, reply, calls, problems };
    }
    case 'normalise':
      return afterNormalise(setup, last, ports);
    case 'validate':
      return afterValidate(setup, last, steps, ports, record);
    case 'run':
      return sendResults(format, last, record);
    case 'result':
      if (last.round < maxRounds) return nextRequest(format, last, last.appended, last.round + 1, record);
      return ending(last, {
        ending: 'limit',
        text: '',
        closing: last.appended,
        errors: [`Stopped at the limit of ${count(maxRounds, 'round')}: the model was still calling tools.`],
      });
    case 'answer':
      if (record?.followUp === undefined) return undefined;
      return nextRequest(format, last, [...last.closing, ...userEntries(format, record.followUp)], 1, record);
  }
}
