import { asArray, asObject, asText, isObject, isPresent, omit } from '../../../json/value';
import { code } from '../../../words';
import { CHOICE_SHAPE, jsonUnmentioned, misshapenChoice, openaiRules } from '../../openai/rules';
import {
  removeFix,
  renameFix,
  setFix,
  SOURCES,
  when,
  type Rule,
  type RuleContext,
  type RuleProblem,
} from '../../rules/rule';
import { eachRawTool, reshape } from '../../rules/tool-checks';
import { ownsTool } from '../read-request';
import { namedChoice, writeFunction } from '../write-request';
import { historyRules } from './history';

const MAX_TOOLS = 128;

function toolsWithReasoning({ body, model, functions, conversation }: RuleContext): RuleProblem[] {
  const effort = body.reasoning_effort;
  const name = code(conversation.model ?? '');
  if (functions.length === 0 || model.chatTools === undefined) return [];
  if (model.chatTools === 'never' || model.chatTools === 'doubtful') {
    const isSure = model.chatTools === 'never';
    const message = `${name} ${isSure ? 'takes' : 'probably takes'} no function tools on Chat Completions, even with reasoning off. Use Responses.`;
    return [{ path: ['model'], message, severity: isSure ? 'error' : 'warning', param: 'reasoning_effort' }];
  }
  return when(effort !== 'none' && (isPresent(effort) || model.chatTools === 'effort-none'), () => ({
    path: ['reasoning_effort'],
    message: `${name} takes function tools on Chat Completions only with \`reasoning_effort: "none"\`. To keep reasoning, use Responses.`,
    fix: setFix('Turn reasoning off', ['reasoning_effort'], 'none'),
  }));
}

export const rules: Rule[] = [
  {
    id: 'chat/tool-shape',
    cause: 'request-shape-wrong',
    says: 'A tool is `{type: "function", function: {name, parameters}}`.',
    remedy: 'Nest the name and the schema under `function`.',
    wording: "Missing required parameter: 'tools[<index>].function'.",
    code: 'missing_required_parameter',
    source: SOURCES.sdk,
    check: eachRawTool((raw, index, subject) =>
      ownsTool(raw) && isPresent(raw.type)
        ? []
        : reshape(subject, index, 'Chat Completions wants `type`, with the rest under `function`.', (tool) =>
            writeFunction(tool, tool.schema),
          ),
    ),
  },
  {
    id: 'chat/tool-fields',
    cause: 'request-shape-wrong',
    says: '`strict` and `parameters` belong inside `function`.',
    remedy: 'Move the field, or it has no effect.',
    severity: 'warning',
    source: SOURCES.sdk,
    check: eachRawTool((raw, index) => {
      const misplaced = isObject(raw.function) ? ['strict', 'parameters'].filter((key) => isPresent(raw[key])) : [];
      const misnamed = ['input_schema', 'inputSchema'].filter((key) => isPresent(asObject(raw.function)[key]));
      return [
        ...misplaced.map((key) => ({
          path: ['tools', index, key],
          message: `${code(key)} stands beside \`function\`, where it has no effect. It belongs inside.`,
        })),
        ...misnamed.map((key) => ({
          path: ['tools', index, 'function', key],
          message: `The schema is called \`parameters\` here, not ${code(key)}.`,
          fix: renameFix(['tools', index, 'function', key], 'parameters'),
        })),
      ];
    }),
  },
  {
    id: 'chat/tool-count',
    cause: 'too-many-tools',
    says: 'A request has at most 128 tools.',
    remedy: 'Send only the tools that this turn may need.',
    wording:
      "Invalid 'tools': array too long. Expected an array with maximum length 128, but got an array with length <length> instead.",
    code: 'array_above_max_length',
    source: SOURCES.reports,
    check: ({ conversation: { tools } }) =>
      when(tools.length > MAX_TOOLS, () => ({
        path: tools[MAX_TOOLS]?.at ?? ['tools'],
        message: `There are ${tools.length} \`tools\`, and Chat Completions takes ${MAX_TOOLS}.`,
        values: { length: tools.length },
        param: 'tools',
      })),
  },
  {
    id: 'chat/choice-without-tools',
    cause: 'tools-missing',
    says: '`tool_choice` and `parallel_tool_calls` need `tools`.',
    remedy: 'Leave them out when there are no tools.',
    wording: "Invalid value for '<path>': '<path>' is only allowed when 'tools' are specified.",
    needsWholeRequest: true,
    source: SOURCES.reports,
    check: ({ body }) =>
      ['tool_choice', 'parallel_tool_calls'].flatMap((key) =>
        when(isPresent(body[key]) && asArray(body.tools).length === 0, () => ({
          path: [key],
          message: `${code(key)} is set, but the request has no \`tools\`.`,
          fix: removeFix(`Remove ${key}`, [key]),
        })),
      ),
  },
  {
    id: 'chat/choice-shape',
    cause: 'tool-choice-refused',
    ...CHOICE_SHAPE,
    check: misshapenChoice((choice) => isObject(choice[asText(choice.type)]), namedChoice),
  },
  {
    id: 'chat/output-shape',
    cause: 'request-shape-wrong',
    says: 'The name and the schema of the answer are nested under `response_format.json_schema`.',
    remedy: 'Nest them. The flat form belongs to Responses.',
    wording: "Missing required parameter: 'response_format.json_schema'.",
    code: 'missing_required_parameter',
    source: SOURCES.reports,
    check: ({ body }) => {
      const shape = asObject(body.response_format);
      const nested = { type: shape.type, json_schema: omit(shape, ['type']) };
      return when(shape.type === 'json_schema' && !isPresent(shape.json_schema), () => ({
        path: ['response_format'],
        message: '`response_format` needs its `name` and `schema` nested under `json_schema`.',
        fix: isPresent(shape.schema) ? setFix('Nest the schema', ['response_format'], nested) : undefined,
      }));
    },
  },
  {
    id: 'chat/json-unmentioned',
    cause: 'output-format-refused',
    says: '`json_object` needs the word JSON in the messages.',
    remedy: 'Ask for JSON in the prompt, or use `json_schema`.',
    wording: "'messages' must contain the word 'json' in some form, to use 'response_format' of type 'json_object'.",
    needsWholeRequest: true,
    source: SOURCES.docs,
    check: jsonUnmentioned(['response_format']),
  },
  {
    id: 'chat/tools-with-reasoning',
    cause: 'feature-conflict',
    says: 'Current models take function tools on Chat Completions only with reasoning off, and some not at all.',
    remedy: 'Set `reasoning_effort` to "none" if the model allows it, or use Responses.',
    wording:
      "Function tools with reasoning_effort are not supported for <model> in /v1/chat/completions. To use function tools, use /v1/responses or set reasoning_effort to 'none'.",
    needsWholeRequest: true,
    source: SOURCES.reports,
    check: toolsWithReasoning,
  },
  {
    id: 'chat/max-tokens',
    cause: 'field-refused',
    says: 'Reasoning models take `max_completion_tokens`, not `max_tokens`.',
    remedy: 'Rename the setting.',
    wording:
      "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
    code: 'unsupported_parameter',
    source: SOURCES.sdk,
    check: ({ body, model }) =>
      when(model.reasons === true && isPresent(body.max_tokens), () => ({
        path: ['max_tokens'],
        message: 'This model refuses `max_tokens`. It takes `max_completion_tokens`.',
        fix: renameFix(['max_tokens'], 'max_completion_tokens'),
      })),
  },
  {
    id: 'chat/model-elsewhere',
    cause: 'request-shape-wrong',
    says: 'Some models answer only on Responses.',
    remedy: 'Use Responses, or another model.',
    source: SOURCES.sdk,
    check: ({ model, conversation }) =>
      when(model.responsesOnly === true, () => ({
        path: ['model'],
        message: `${code(conversation.model ?? '')} answers only on Responses.`,
      })),
  },
  ...historyRules,
  ...openaiRules,
];
