import { allTools } from '../../model/conversation';
import type { JsonObject } from '../../model/json';
import type { Finding } from '../../model/problem';
import { functionsIn, type FunctionTool } from '../../model/tool';
import { schemaNodes } from '../../schema/walk';
import { modelFacts } from '../model-table';
import { rulesById } from '../rules';
import type { WireFormat } from '../wire-format';
import { pairCalls } from './pairing';
import type { Breach, Declared, Rule, Subject } from './rule';

export interface CheckOptions extends Pick<Subject, 'url' | 'headers' | 'isGenuine' | 'validate'> {
  /** The request is bound for a server that only imitates this format. */
  elsewhere?: boolean;
  /** Part of the request is missing from the text it was read from. */
  partial?: boolean;
}

const declare = (tool: FunctionTool | undefined, role: Declared['role']): Declared[] =>
  tool?.schema === undefined ? [] : [{ tool, role, schema: tool.schema, nodes: schemaNodes(tool.schema) }];

function toFinding(rule: Rule, breach: Breach, subject: Subject, options: CheckOptions): Finding {
  const { vendor, conversation } = subject;
  const place = vendor.printPath(breach.path);
  const values: Breach['values'] = { path: place, model: conversation.model ?? '', ...breach.values };
  const severity = breach.severity ?? rule.severity ?? 'error';
  const isOthersRule = options.elsewhere === true && !rule.universal;
  const isUnproven = options.partial === true && rule.needsWhole === true;
  const caveat = isOthersRule
    ? ` That is ${vendor.name}'s rule; the server this is bound for may not have it.`
    : isUnproven
      ? ' The paste is incomplete, so the request itself may be fine.'
      : '';
  return {
    id: rule.id,
    severity: severity === 'error' && caveat ? 'warning' : severity,
    message: breach.message + caveat,
    path: breach.path,
    source: rule.source,
    fix: breach.fix && { ...breach.fix, certain: breach.fix.certain && !caveat },
    refusal: rule.wording
      ? {
          status: rule.status ?? 400,
          message: rule.wording.replace(/<(\w+)>/g, (blank, name: string) => String(values[name] ?? blank)),
          code: rule.code,
          param: breach.param ?? place,
        }
      : undefined,
  };
}

/** Every rule that a request breaks, where a provider would name only the first. */
export function checkRequest(format: WireFormat, body: JsonObject, options: CheckOptions = {}): Finding[] {
  const conversation = format.readRequest(body);
  const functions = functionsIn(allTools(conversation));
  const subject: Subject = {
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
    (rule.check?.(subject) ?? []).map((breach) => toFinding(rule, breach, subject, options)),
  );
}
