import type { ReadCall } from '../check/read-calls';
import { compactJson } from '../json/print';
import { asText, isSameJson, type Json, type JsonObject } from '../json/value';
import { allTools, resultFor, type ResultPart } from '../model/conversation';
import { functionsIn, isFunctionTool, qualifiedName, type FunctionTool } from '../model/tool';
import { dropPlaceholderNulls } from '../schema/placeholders';
import { code, codeList } from '../words';
import type { CallCheck, Invocation, LoopSetup, Ports, Step } from './steps';

/** Checks a value against the schema as sent, then against the source, whose constraints the rewrite may have moved. */
export async function checkValue(
  { format }: LoopSetup,
  value: Json,
  { sent, source }: { sent: FunctionTool; source?: FunctionTool },
  ports: Ports,
): Promise<Omit<CallCheck, 'call'>> {
  const violations = async (schema: Json | undefined, checked: Json): Promise<string[]> => {
    const { violations: found, unusable } = await ports.validate(schema ?? true, checked);
    return unusable ? [unusable] : found;
  };
  const errors = await violations(sent.schema, value);
  if (errors.length > 0 || !sent.strict || source?.schema === undefined) return { args: value, dropped: [], errors };
  const { value: args, dropped } = format.vendor.subset.requiresEveryKey
    ? dropPlaceholderNulls(value, source.schema)
    : { value, dropped: [] };
  return { args, dropped, errors: await violations(source.schema, args) };
}

export async function validateCalls(
  setup: LoopSetup,
  request: JsonObject,
  calls: readonly ReadCall[],
  ports: Ports,
): Promise<CallCheck[]> {
  const tools = allTools(setup.format.readRequest(request));
  const declared = functionsIn(tools);
  const natives = tools.flatMap((tool) => (tool.kind === 'native' ? [tool.name] : []));
  const opening = setup.format.readRequest(setup.opening.body).tools.filter(isFunctionTool);
  const checks: CallCheck[] = [];
  for (const call of calls) {
    const { name, style, namespace } = call.part;
    const args = call.args ?? null;
    const named = (tool: FunctionTool): boolean => qualifiedName(tool) === qualifiedName(call.part);
    const sent = declared.find(named);
    if (call.fault) checks.push({ call, args, dropped: [], errors: [`The arguments ${call.fault}.`] });
    // Built-in and freeform tools, and those that a search loaded, have no schema here to check against.
    else if (style === 'freeform' || (!sent && (namespace || natives.includes(name))))
      checks.push({ call, args, dropped: [], errors: [] });
    else if (!sent)
      checks.push({
        call,
        args,
        dropped: [],
        errors: [`There is no tool named ${code(name)}. The tools are ${codeList(declared.map(qualifiedName))}.`],
      });
    else {
      // A schema that was edited in the request no longer stands for its source.
      const source = isSameJson(sent.schema, opening.find(named)?.schema) ? setup.tools.find(named) : undefined;
      checks.push({ call, ...(await checkValue(setup, args, { sent, source }, ports)) });
    }
  }
  return checks;
}

const invocationOf = ({ call, args }: CallCheck): Invocation => ({ name: call.part.name, args });

/** The calls that a handler has run to their end in this lane. Those that had to be stopped would only hang again. */
export const invocationsIn = (steps: readonly Step[]): Invocation[] =>
  steps.flatMap((step) =>
    step.kind === 'run'
      ? step.checks
          .filter(({ errors }, index) => errors.length === 0 && !step.outcomes[index]?.stopped)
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
    if (check.errors.length > 0) {
      outcomes.push({ id, name, error: check.errors.join(' ').replaceAll('`', "'") });
      continue;
    }
    const { result, error, stopped, logs = [] } = await ports.runHandler(invocationOf(check), [...made]);
    if (!stopped) made.push(invocationOf(check));
    const hasNoHandler = result === undefined && error === undefined;
    outcomes.push({
      id,
      name,
      ...(hasNoHandler ? { prefilled: true, result: { ok: true, received: check.args } } : { result, error, stopped }),
      logs: logs.length > 0 ? logs : undefined,
    });
  }
  return outcomes;
}

/** The results to send. An outcome that the user deleted gives none. */
export function resultsOf(checks: readonly CallCheck[], outcomes: readonly JsonObject[]): ResultPart[] {
  const unanswered = checks.map(({ call }) => call.part);
  return outcomes.map(({ id, result = null, error }) => {
    const index = unanswered.findIndex((part) => part.id === id);
    const [call] = index < 0 ? [] : unanswered.splice(index, 1);
    const part = call ?? {
      type: 'call',
      style: 'function',
      id: asText(id),
      name: '',
      argsText: '',
      argsAt: [],
      at: [],
    };
    if (error !== undefined) return resultFor(part, compactJson({ error }), true);
    return resultFor(part, typeof result === 'string' ? result : compactJson(result));
  });
}
