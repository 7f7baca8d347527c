import { knownTools, type CallCheck, type KnownTools } from '../check/calls';
import { errorResultText, errorSentence } from '../check/next';
import type { HttpRequest } from '../formats/wire-format';
import { compactJson } from '../json/print';
import { asText, isPresent, isSameJson, type Json, type JsonObject } from '../json/value';
import { resultFor, type ResultPart } from '../model/conversation';
import { qualifiedName, type FunctionTool } from '../model/tool';
import type { Invocation, LoopSetup, Ports, Step } from './steps';

/** What a round's calls are checked against. A schema that was edited in the request no longer stands for its source. */
export function toolsInRound({ format, opening, tools }: LoopSetup, { body }: HttpRequest): KnownTools {
  const conversation = format.request.read(body);
  const now = knownTools(conversation);
  const atFirst = knownTools(format.request.read(opening.body));
  const schemaIn = ({ sent }: KnownTools, tool: FunctionTool): Json | undefined =>
    sent.get(qualifiedName(tool))?.schema;
  const unedited = tools.filter((tool) => isSameJson(schemaIn(now, tool), schemaIn(atFirst, tool)));
  // A paste may leave its tools out, but a request in the loop is whole.
  return { ...knownTools(conversation, unedited), isComplete: now.isComplete || conversation.tools.length === 0 };
}

/** Why a call was not run. A call that could not be checked is not run either. */
export const reasonsNotToRun = ({ errors, unchecked }: CallCheck): string[] => (unchecked ? [unchecked] : errors);

const invocationOf = ({ call, args }: CallCheck): Invocation => ({ name: call.part.name, args });

/** The calls that a handler has run to their end in this lane. Those that had to be stopped would only hang again. */
export const invocationsIn = (steps: readonly Step[]): Invocation[] =>
  steps.flatMap((step) =>
    step.kind === 'run'
      ? step.checks
          .filter((check, index) => reasonsNotToRun(check).length === 0 && !step.outcomes[index]?.stopped)
          .map(invocationOf)
      : [],
  );

export async function runCalls(
  checks: readonly CallCheck[],
  earlier: readonly Invocation[],
  ports: Ports,
): Promise<JsonObject[]> {
  const made = [...earlier];
  const outcomes: JsonObject[] = [];
  for (const check of checks) {
    const { id, name } = check.call.part;
    const reasons = reasonsNotToRun(check);
    if (reasons.length > 0) {
      outcomes.push({ id, name, error: errorSentence(reasons) });
      continue;
    }
    const { result, error, stopped, line, logs = [] } = await ports.runHandler(invocationOf(check), [...made]);
    if (!stopped) made.push(invocationOf(check));
    const hasNoHandler = result === undefined && error === undefined;
    outcomes.push({
      id,
      name,
      ...(hasNoHandler
        ? { prefilled: true, result: { ok: true, received: check.args } }
        : { result, error, line, stopped }),
      logs: logs.length > 0 ? logs : undefined,
    });
  }
  return outcomes;
}

/** `error: null` is how many APIs say that all is well. */
export const isFailure = ({ error }: JsonObject): boolean => isPresent(error);

/** The results to send. An outcome that the user deleted gives none. */
export function resultsOf(checks: readonly CallCheck[], outcomes: readonly JsonObject[]): ResultPart[] {
  const unanswered = checks.map(({ call }) => call.part);
  return outcomes.map((outcome) => {
    const { id, name, result = null, error = null } = outcome;
    // Calls that have no id are told apart by name, and then by order.
    const index = unanswered.findIndex((part) => part.id === id && (id !== '' || part.name === name));
    const [call] = index < 0 ? [] : unanswered.splice(index, 1);
    const part = call ?? {
      type: 'call',
      style: 'function',
      id: asText(id),
      name: asText(name),
      argsText: '',
      argsAt: [],
      at: [],
    };
    if (isFailure(outcome)) return resultFor(part, errorResultText(error), true);
    return resultFor(part, typeof result === 'string' ? result : compactJson(result));
  });
}
