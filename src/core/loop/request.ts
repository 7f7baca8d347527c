import { checkRequest } from '../check/request';
import { historyOf, withAppended } from '../formats/common/history';
import type { WireFormat } from '../formats/wire-format';
import { applyEdits } from '../json/edit';
import { valueAt } from '../json/path';
import { asObject, type Json, type JsonObject } from '../json/value';
import type { Change, PlacedProblem } from '../model/problem';
import { parseJson } from '../text/parse-json';
import type { LoopSetup, RequestStep, Step, StepRecord } from './steps';

export const recorded = (record?: StepRecord): Json | undefined =>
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
function releaseChoice({ format, isStrict }: LoopSetup, body: JsonObject): { body: JsonObject; changes: Change[] } {
  const codec = format.request;
  const { toolChoice, parallel, tools: sent } = codec.read(body);
  if (toolChoice?.mode !== 'required' && toolChoice?.mode !== 'tool') return { body, changes: [] };
  const tools = sent.map((tool) => ({ ...tool, strict: isStrict }));
  const path = codec.places.toolChoice;
  const value = valueAt(codec.write({ turns: [], tools, parallel, toolChoice: { mode: 'auto' } }).body, path);
  return {
    body: asObject(applyEdits(body, [value === undefined ? { op: 'remove', path } : { op: 'set', path, value }])),
    changes: [
      {
        kind: 'changed',
        path,
        message: 'The tool choice goes back to `auto`. If it stayed forced, the loop could never end.',
      },
    ],
  };
}

export const firstRequest = ({ format, opening }: LoopSetup, record?: StepRecord): Promise<RequestStep> =>
  requestStep(format, {
    round: 1,
    request: { path: opening.path, body: opening.body },
    known: 0,
    changes: opening.changes,
    record,
  });

/** The request that follows `steps`: the last one, with more entries in its history. */
export async function nextRequest(
  setup: LoopSetup,
  steps: readonly Step[],
  { appended, round, record }: { appended: Json[]; round: number; record?: StepRecord },
): Promise<RequestStep> {
  const { format, opening } = setup;
  const last = steps.at(-1);
  const { path, body: before } = last?.request ?? opening;
  const longer = withAppended(format, before, appended);
  const hasRunCalls = last?.kind === 'result' && last.appended.length > 0;
  const { body, changes } = hasRunCalls ? releaseChoice(setup, longer) : { body: longer, changes: [] };
  const known = historyOf(format, before).length;
  const step = await requestStep(format, { round, request: { path, body }, known, changes, record });
  if ([...steps, step].some((made) => made.record?.edited)) return step;
  // A rule may doubt that a reply went back whole. The loop knows that it did.
  const firstAppended = historyOf(format, opening.body).length;
  const isSettled = ({ severity, path: [key, index] }: PlacedProblem): boolean =>
    severity !== 'error' && key === format.request.places.history && Number(index) >= firstAppended;
  return { ...step, problems: step.problems.filter((problem) => !isSettled(problem)) };
}
