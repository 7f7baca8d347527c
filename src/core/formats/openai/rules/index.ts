import { bracketPath, valueAt, type Path } from '../../../json/path';
import { compactJson } from '../../../json/print';
import { asObject, asText, isObject, isPresent, type JsonObject } from '../../../json/value';
import { allParts, textOf } from '../../../model/conversation';
import { code } from '../../../words';
import {
  approximate,
  removeFix,
  setFix,
  SOURCES,
  when,
  type Rule,
  type RuleContext,
  type RuleProblem,
} from '../../rules/rule';
import { commonSchemaRules } from '../../rules/schema-rules';
import { TOOLS_LIST } from '../../rules/shape-checks';
import {
  duplicateNames,
  illegalNames,
  isLegalName,
  longNames,
  modelShutdown,
  unknownChoice,
} from '../../rules/tool-checks';
import { schemaRules } from './schema';

/** `json_object` is refused unless the prompt itself asks for JSON. */
export const jsonUnmentioned =
  (formatAt: Path) =>
  ({ body, conversation }: RuleContext): RuleProblem[] =>
    when(
      asObject(valueAt(body, formatAt)).type === 'json_object' &&
        !isPresent(body.previous_response_id ?? body.conversation ?? body.prompt) &&
        !/json/i.test(textOf(allParts(conversation.turns))),
      () => ({ path: formatAt, message: '`json_object` needs the word "JSON" somewhere in the prompt.' }),
    );

/** A `tool_choice` that is not one of this API's spellings. `mend` gives the right one for a named tool. */
export const misshapenChoice =
  (fits: (choice: JsonObject) => boolean, mend: (name: string) => JsonObject) =>
  ({ body: { tool_choice: choice }, functions }: RuleContext): RuleProblem[] => {
    if (!isPresent(choice) || (isObject(choice) ? fits(choice) : ['auto', 'none', 'required'].includes(asText(choice))))
      return [];
    const { type, name, function: nested } = isObject(choice) ? choice : { type: choice, name: choice, function: null };
    const tool = functions.find((candidate) => candidate.name === (asObject(nested).name ?? name));
    const meant = tool
      ? mend(tool.name)
      : type === 'any'
        ? 'required'
        : type === 'auto' || type === 'none'
          ? type
          : undefined;
    return [
      {
        path: ['tool_choice'],
        message: `${code(compactJson(choice))} is not a \`tool_choice\` of this API. Use "auto", "none", "required" or ${code(compactJson(mend('…')))}.`,
        values: { value: asText(type) },
        fix: meant && setFix('Respell tool_choice', ['tool_choice'], meant),
      },
    ];
  };

export const CHOICE_SHAPE = {
  says: '`tool_choice` is "auto", "none", "required" or an object that names a tool in this API’s own shape.',
  remedy: 'Respell it for this API.',
  wording: "Invalid value: '<value>'. Supported values are: 'none', 'auto', and 'required'.",
  source: approximate(SOURCES.sdk),
};

/** The rules that Chat Completions and Responses share. */
export const openaiRules: Rule[] = [
  {
    id: 'openai/tools-list',
    cause: 'request-shape-wrong',
    ...TOOLS_LIST,
    wording: "Invalid type for 'tools': expected an array of objects, but got <got> instead.",
    code: 'invalid_type',
  },
  {
    id: 'openai/name-characters',
    cause: 'tool-name-refused',
    says: 'A name holds only letters, digits, `_` and `-`.',
    remedy: 'Rename the tool. MCP names with dots or slashes are the usual cause.',
    wording:
      "Invalid '<path>': string does not match pattern. Expected a string that matches the pattern '^[a-zA-Z0-9_-]+$'.",
    code: 'invalid_value',
    source: SOURCES.reports,
    check: ({ functions, conversation: { output } }) => illegalNames(output ? [...functions, output] : functions),
  },
  {
    id: 'openai/name-length',
    cause: 'tool-name-refused',
    says: 'A name has at most 128 characters, and only 64 works everywhere.',
    remedy: 'Shorten the name.',
    wording:
      "Invalid '<path>': string too long. Expected a string with maximum length 128, but got a string with length <length> instead.",
    code: 'string_above_max_length',
    source: SOURCES.reports,
    check: longNames,
  },
  {
    id: 'openai/name-unique',
    cause: 'tool-name-refused',
    says: 'Two tools with one name cannot be told apart in a call.',
    remedy: 'Rename one of them.',
    severity: 'warning',
    source: SOURCES.inferred,
    check: duplicateNames,
  },
  {
    id: 'openai/choice-unknown',
    cause: 'tool-choice-refused',
    says: '`tool_choice` may name only a tool that the request declares.',
    remedy: 'Add the tool, or correct the name.',
    wording: "Invalid value for 'tool_choice': no function named '<name>' was specified in the 'tools' parameter.",
    needsWholeRequest: true,
    source: approximate(SOURCES.inferred),
    check: unknownChoice,
  },
  {
    id: 'openai/arguments-string',
    cause: 'history-arguments-invalid',
    says: 'A call in the history carries its arguments as a JSON string.',
    remedy: 'Send the arguments back as they came, not parsed.',
    wording: "Invalid type for '<call>.arguments': expected a string, but got <got> instead.",
    code: 'invalid_type',
    source: approximate(SOURCES.sdk),
    check: ({ body, pairing }) =>
      pairing.pairs.flatMap(({ call }) => {
        const args = valueAt(body, call.argsAt);
        if (call.style === 'freeform' || (isPresent(args) && !isObject(args))) return [];
        return {
          path: call.argsAt,
          message: `The \`arguments\` of ${code(call.id)} is ${args ? 'an object' : 'missing'}. It must be a JSON string.`,
          values: { call: bracketPath(call.argsAt.slice(0, -1)), got: args ? 'an object' : 'null' },
          fix: args
            ? setFix('Serialise the arguments', call.argsAt, call.argsText)
            : setFix('Send no arguments', call.argsAt, '{}', false),
        };
      }),
  },
  {
    id: 'openai/call-name',
    cause: 'tool-name-refused',
    says: 'The name of a call in the history is held to the same characters as the name of a tool.',
    remedy: 'When the model makes up a name, give the call a legal one before sending it back with its error result.',
    severity: 'warning',
    source: SOURCES.reports,
    check: ({ pairing }) =>
      pairing.pairs.flatMap(({ call }) =>
        when(!isLegalName(call.name), () => ({
          path: call.at,
          message: `The call ${code(call.id)} is named ${code(call.name)}, but a name is made of letters, digits, \`_\` and \`-\`.`,
        })),
      ),
  },
  {
    id: 'openai/sampling',
    cause: 'field-refused',
    says: 'While a model reasons, it takes only the default `temperature` and `top_p`.',
    remedy: 'Leave the setting out.',
    wording:
      "Unsupported value: '<path>' does not support <value> with this model. Only the default (1) value is supported.",
    code: 'unsupported_value',
    source: SOURCES.reports,
    check: ({ body, model, conversation }) =>
      ['temperature', 'top_p'].flatMap((key) =>
        when(model.reasons === true && conversation.reasoning === true && (body[key] ?? 1) !== 1, () => ({
          path: [key],
          message: `${code(key)} cannot be set while reasoning is on.`,
          values: { value: compactJson(body[key] ?? null) },
          fix: removeFix(`Remove ${key}`, [key]),
        })),
      ),
  },
  ...schemaRules,
  ...commonSchemaRules,
  modelShutdown,
];
