import { rulesById } from '../formats/all-rules';
import { pairCalls } from '../formats/common/pairing';
import { modelFacts } from '../formats/rules/model-table';
import type { Declared, Rule, RuleContext, RuleProblem } from '../formats/rules/rule';
import type { WireFormat } from '../formats/wire-format';
import type { JsonObject } from '../json/value';
import { allTools } from '../model/conversation';
import type { PlacedProblem } from '../model/problem';
import { functionsIn, type FunctionTool } from '../model/tool';
import { schemaNodes } from '../schema/walk';

export interface CheckOptions extends Pick<RuleContext, 'url' | 'headers' | 'isGenuine' | 'validate'> {
  /** The request is bound for a server that only imitates this format. */
  isOtherServer?: boolean;
  /** Part of the request is missing from the text it was read from. */
  partial?: boolean;
}

const declare = (tool: FunctionTool | undefined, role: Declared['role']): Declared[] =>
  tool?.schema === undefined ? [] : [{ tool, role, schema: tool.schema, nodes: schemaNodes(tool.schema) }];

function toProblem(rule: Rule, problem: RuleProblem, subject: RuleContext, options: CheckOptions): PlacedProblem {
  const { vendor, conversation } = subject;
  const place = vendor.printPath(problem.path);
  const values: RuleProblem['values'] = { path: place, model: conversation.model ?? '', ...problem.values };
  const severity = problem.severity ?? rule.severity ?? 'error';
  const isOthersRule = options.isOtherServer === true && !rule.universal;
  const isUnproven = options.partial === true && rule.needsWholeRequest === true;
  const caveat = isOthersRule
    ? ` That is ${vendor.name}'s rule; the server this is bound for may not have it.`
    : isUnproven
      ? ' The paste is incomplete, so the request itself may be fine.'
      : '';
  return {
    id: rule.id,
    severity: severity === 'error' && caveat ? 'warning' : severity,
    message: problem.message + caveat,
    path: problem.path,
    source: rule.source,
    fix: problem.fix && { ...problem.fix, certain: problem.fix.certain && !caveat },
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
export function checkRequest(format: WireFormat, body: JsonObject, options: CheckOptions = {}): PlacedProblem[] {
  const conversation = format.readRequest(body);
  const functions = functionsIn(allTools(conversation));
  const subject: RuleContext = {
    body,
    vendor: format.vendor,
    conversation,
    model: modelFacts(conversation.model),
    functions,
    schemas: [...functions.flatMap((tool) => declare(tool, 'tool')), ...declare(conversation.output, 'output')],
    pairing: pairCalls(conversation.turns),
    url: options.url,
    headers: options.headers,
    isGenuine: options.isGenuine,
    validate: options.validate,
  };
  return rulesById[format.id].flatMap((rule) =>
    (rule.check?.(subject) ?? []).map((problem) => toProblem(rule, problem, subject, options)),
  );
}
