import { checkCalls, checkValue } from '../check/calls';
import { entriesAfter, nextMove } from '../check/next';
import { readCalls } from '../check/read-calls';
import { diagnoseReply } from '../check/reply';
import { userEntries } from '../formats/common/history';
import type { WireFormat } from '../formats/wire-format';
import { compactJson } from '../json/print';
import { asArray, asObject, asObjects } from '../json/value';
import { resultFor, textOf } from '../model/conversation';
import { parseJson } from '../text/parse-json';
import { count } from '../words';
import { invocationsIn, reasonsNotToRun, resultsOf, runCalls, toolsInRound } from './calls';
import { firstRequest, nextRequest, recorded } from './request';
import { send } from './send';
import type {
  AnswerStep,
  LoopSetup,
  NormaliseStep,
  Ports,
  ResultStep,
  RunStep,
  Step,
  StepRecord,
  ValidateStep,
} from './steps';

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
  return { ...last, kind: 'run', outcomes, record: { ...record, text: compactJson(outcomes) } };
}

function sendResults(
  format: WireFormat,
  { round, request, body, reply, checks, outcomes }: RunStep,
  record?: StepRecord,
): ResultStep {
  const { model } = format.request.read(request.body, request.path);
  const { ownTurn, results } = entriesAfter(format, { body, reply }, resultsOf(checks, outcomes), model);
  const given = recorded(record);
  const appended = given === undefined ? [...ownTurn, ...results] : asArray(given);
  return { kind: 'result', round, request, body, reply, outcomes, appended, ownTurnLength: ownTurn.length, record };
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
  const { format, maxRounds } = setup;
  const last = steps.at(-1);
  switch (last?.kind) {
    case undefined:
      return firstRequest(setup, record);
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
      if (last.round < maxRounds)
        return nextRequest(setup, steps, { appended: last.appended, round: last.round + 1, record });
      return ending(last, {
        ending: 'limit',
        text: '',
        closing: last.appended,
        errors: [`The loop stopped at the limit of ${count(maxRounds, 'round')}: the model was still calling tools.`],
      });
    case 'answer':
      if (record?.followUp === undefined) return undefined;
      return nextRequest(setup, steps, {
        appended: [...last.closing, ...userEntries(format, record.followUp)],
        round: 1,
        record,
      });
  }
}
