import { modelFacts } from '../formats/models';
import type { Declared, Rule, RuleContext, RuleProblem } from '../formats/rules/rule';
import type { WireFormat } from '../formats/wire-format';
import type { JsonObject } from '../json/value';
import { allTools, type Conversation } from '../model/conversation';
import { pairCalls } from '../model/pairing';
import type { PlacedProblem } from '../model/problem';
import { functionsIn, type FunctionTool } from '../model/tool';
import { schemaNodes } from '../schema/walk';

export interface CheckOptions extends Pick<RuleContext, 'url' | 'headers' | 'isGenuine' | 'validate'> {
  /** The request is bound for a server that only imitates this format. By default, its host or its model tells. */
  isOtherServer?: boolean;
  /** Part of the request is missing from the text it was read from. */
  partial?: boolean;
}

const loadedRules = new Map<WireFormat, readonly Rule[]>();

/** Even a repeated `import()` takes a turn of the event loop, which a keystroke cannot spare. */
async function rulesOf(format: WireFormat): Promise<readonly Rule[]> {
  const rules = loadedRules.get(format) ?? (await format.loadRules());
  loadedRules.set(format, rules);
  return rules;
}

const declare = (tool: FunctionTool | undefined, role: Declared['role']): Declared[] =>
  tool?.schema === undefined ? [] : [{ tool, role, schema: tool.schema, nodes: schemaNodes(tool.schema) }];

function isForOtherServer({ vendor }: WireFormat, { model }: Conversation, url = ''): boolean {
  const host = /^(?:https?:\/\/|(?=localhost))([\w.-]+)/.exec(url)?.[1];
  return host ? !vendor.ownsHost(host) : model !== undefined && !vendor.ownsModel(model);
}

/** Why a broken rule may not matter here, if there is a reason. */
function doubtAbout(rule: Rule, { vendor }: RuleContext, { isOtherServer, partial }: CheckOptions): string {
  if (isOtherServer && !rule.universal)
    return ` That is ${vendor.name}'s rule, and the server that gets this request may not have it.`;
  return partial && rule.needsWholeRequest ? ' The paste is incomplete, so the request itself may be fine.' : '';
}

function toProblem(rule: Rule, problem: RuleProblem, context: RuleContext, doubt: string): PlacedProblem {
  const place = context.vendor.printPath(problem.path);
  const values: RuleProblem['values'] = { path: place, model: context.conversation.model ?? '', ...problem.values };
  const severity = problem.severity ?? rule.severity ?? 'error';
  return {
    id: rule.id,
    severity: severity === 'error' && doubt ? 'warning' : severity,
    message: problem.message + doubt,
    path: problem.path,
    source: rule.source,
    fix: problem.fix && { ...problem.fix, certain: problem.fix.certain && !doubt },
    refusal: rule.wording
      ? {
          status: rule.status ?? 400,
          message: rule.wording.replace(/<(\w+)>/g, (blank, name: string) => String(values[name] ?? blank)),
          code: rule.code,
          param: problem.param ?? place,
        }
      : undefined,
  };
}

/** Every rule that a request breaks, where a provider would name only the first. */
export async function checkRequest(
  format: WireFormat,
  body: JsonObject,
  options: CheckOptions = {},
): Promise<PlacedProblem[]> {
  const { url, headers, isGenuine, validate, partial } = options;
  const conversation = format.request.read(body, url);
  const functions = functionsIn(allTools(conversation));
  const isOtherServer = options.isOtherServer ?? isForOtherServer(format, conversation, url);
  const context: RuleContext = {
    body,
    vendor: format.vendor,
    places: format.request.places,
    conversation,
    model: modelFacts(format.vendor.models, conversation.model),
    functions,
    schemas: [...functions.flatMap((tool) => declare(tool, 'tool')), ...declare(conversation.output, 'output')],
    pairing: pairCalls(conversation.turns),
    url,
    headers,
    isGenuine,
    validate,
  };
  return (await rulesOf(format)).flatMap((rule) =>
    (rule.check?.(context) ?? []).map((problem) =>
      toProblem(rule, problem, context, doubtAbout(rule, context, { isOtherServer, partial })),
    ),
  );
}
