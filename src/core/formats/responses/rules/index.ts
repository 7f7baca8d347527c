import { asObject, asText, isObject, isPresent } from '../../../json/value';
import { code } from '../../../words';
import { hasAny } from '../../common/reading';
import { CHOICE_SHAPE, jsonUnmentioned, misshapenChoice, openaiRules } from '../../openai/rules';
import { approximate, renameFix, setFix, SOURCES, when, type Rule } from '../../rules/rule';
import { eachRawTool, reshape } from '../../rules/tool-checks';
import { namedChoice, writeFunction } from '../write-request';
import { historyRules } from './history';
import { reasoningRules } from './reasoning';

const MOVED_SETTINGS = new Map([
  ['messages', 'input'],
  ['max_tokens', 'max_output_tokens'],
  ['max_completion_tokens', 'max_output_tokens'],
  ['response_format', 'text.format'],
  ['reasoning_effort', 'reasoning.effort'],
]);

export const rules: Rule[] = [
  {
    id: 'responses/tool-shape',
    cause: 'request-shape-wrong',
    says: 'A tool is flat: `{type: "function", name, parameters}`.',
    remedy: 'Take the fields out of the `function` wrapper that Chat Completions uses.',
    wording: "Missing required parameter: 'tools[<index>].name'.",
    code: 'missing_required_parameter',
    source: SOURCES.reports,
    check: eachRawTool((raw, index, subject) =>
      isPresent(raw.type) && !hasAny(raw, 'function input_schema')
        ? []
        : reshape(
            subject,
            index,
            'Responses wants `type`, `name` and `parameters` at the top of the tool, with no `function` wrapper.',
            (tool) => writeFunction(tool, tool.schema),
          ),
    ),
  },
  {
    id: 'responses/choice-shape',
    cause: 'tool-choice-refused',
    ...CHOICE_SHAPE,
    check: misshapenChoice(
      (choice) => !hasAny(choice, 'function') && !['auto', 'any', 'none', 'tool'].includes(asText(choice.type)),
      namedChoice,
    ),
  },
  {
    id: 'responses/output-shape',
    cause: 'request-shape-wrong',
    says: 'The name and the schema of the answer stand directly in `text.format`.',
    remedy: 'Give both, with no `json_schema` wrapper: that belongs to Chat Completions.',
    wording: "Missing required parameter: 'text.format.name'.",
    code: 'missing_required_parameter',
    source: approximate(SOURCES.sdk),
    check: ({ body }) => {
      const { type, json_schema: wrapped } = asObject(asObject(body.text).format);
      return when(isObject(wrapped), () => ({
        path: ['text', 'format'],
        message: '`text.format` takes `name` and `schema` directly, with no `json_schema` wrapper.',
        fix: setFix('Unwrap the schema', ['text', 'format'], { type, ...asObject(wrapped) }),
      }));
    },
  },
  {
    id: 'responses/setting-moved',
    cause: 'request-shape-wrong',
    says: 'Several settings of Chat Completions have other names here.',
    remedy: 'Use the name that the message gives.',
    wording: "Unsupported parameter: '<path>'. In the Responses API, this parameter has moved to '<name>'.",
    code: 'unsupported_parameter',
    source: approximate(SOURCES.inferred),
    check: ({ body }) =>
      [...MOVED_SETTINGS].flatMap(([key, name]) =>
        when(isPresent(body[key]), () => ({
          path: [key],
          message: `${code(key)} belongs to Chat Completions. Here it is ${code(name)}.`,
          values: { name },
          fix: name.includes('.') ? undefined : renameFix([key], name),
        })),
      ),
  },
  {
    id: 'responses/two-histories',
    cause: 'feature-conflict',
    says: '`previous_response_id` and `conversation` cannot be combined.',
    remedy: 'Keep one of them.',
    source: SOURCES.sdk,
    check: ({ body }) =>
      when(isPresent(body.previous_response_id) && isPresent(body.conversation), () => ({
        path: ['previous_response_id'],
        message: '`previous_response_id` cannot be combined with `conversation`.',
      })),
  },
  {
    id: 'responses/json-unmentioned',
    cause: 'output-format-refused',
    says: '`json_object` needs the word JSON in the input.',
    remedy: 'Ask for JSON in the prompt, or use `json_schema`.',
    wording:
      "Response input messages must contain the word 'json' in some form to use 'text.format' of type 'json_object'.",
    needsWholeRequest: true,
    source: SOURCES.docs,
    check: jsonUnmentioned(['text', 'format']),
  },
  ...historyRules,
  ...reasoningRules,
  ...openaiRules,
];
