import { asObject, asObjects, asText, isObject, isPresent } from '../../../json/value';
import { examplesOf } from '../../../model/tool';
import { code } from '../../../words';
import { hasAny } from '../../common/reading';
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
  eachRawTool,
  illegalNames,
  longNames,
  modelShutdown,
  reshape,
  unknownChoice,
} from '../../rules/tool-checks';
import { DEFAULT_MAX_TOKENS } from '../settings';
import { API_VERSION } from '../vendor';
import { writeFunction } from '../write-request';
import { unknownFields } from './field';
import { historyRules } from './history';
import { schemaRules } from './schema';
import { thinkingRules } from './thinking';

const isForced = ({ conversation: { toolChoice } }: RuleContext): boolean =>
  toolChoice?.mode === 'required' || toolChoice?.mode === 'tool';

const letModelChoose = setFix('Let the model choose', ['tool_choice'], { type: 'auto' }, false);

function misshapenChoice({ body: { tool_choice: choice } }: RuleContext): RuleProblem[] {
  const { type, name, function: nested } = isObject(choice) ? choice : { type: choice, name: null, function: null };
  if (!isPresent(choice) || (isObject(choice) && ['auto', 'any', 'none', 'tool'].includes(asText(type)))) return [];
  const tool = asText(asObject(nested).name ?? name);
  const mode = type === 'required' ? 'any' : asText(type);
  const meant = tool
    ? { type: 'tool', name: tool }
    : ['auto', 'any', 'none'].includes(mode)
      ? { type: mode }
      : undefined;
  return [
    {
      path: ['tool_choice'],
      message: '`tool_choice` is an object here, with the `type` "auto", "any", "none" or "tool".',
      fix: meant && setFix('Respell tool_choice', ['tool_choice'], meant),
    },
  ];
}

const misfitExamples = ({ schemas, validate }: RuleContext): RuleProblem[] =>
  schemas.flatMap(({ tool, schema }) =>
    examplesOf(tool).flatMap((example, index) => {
      const { violations = [] } = validate?.(schema, example) ?? {};
      const path = [...tool.fieldsAt, 'input_examples', index];
      return when(violations.length > 0, () => ({
        path,
        message: `This example breaks the schema of ${code(tool.name)}. ${violations.join(' ')}`,
        fix: removeFix('Remove the example', path, false),
      }));
    }),
  );

export const rules: Rule[] = [
  {
    id: 'anthropic/tool-shape',
    cause: 'request-shape-wrong',
    says: 'A tool is `{name, description, input_schema}`.',
    remedy: 'Drop the `function` wrapper, and call the schema `input_schema`.',
    wording: 'tools.<index>.custom.input_schema: Field required',
    source: approximate(SOURCES.sdk),
    check: eachRawTool((raw, index, subject) =>
      isPresent(raw.input_schema) && raw.type !== 'function'
        ? []
        : reshape(
            subject,
            index,
            'Messages wants `name` and `input_schema` at the top of the tool, with no `function` type or wrapper.',
            (tool) => writeFunction(tool, tool.schema),
          ),
    ),
  },
  {
    id: 'anthropic/tools-list',
    cause: 'request-shape-wrong',
    ...TOOLS_LIST,
    wording: 'tools: Input should be a valid list',
  },
  unknownFields,
  {
    id: 'anthropic/name',
    cause: 'tool-name-refused',
    says: 'A name has 1 to 128 letters, digits, `_` and `-`. Only 64 works everywhere.',
    remedy: 'Rename the tool. MCP names with dots or slashes are the usual cause.',
    wording: "tools.<index>.custom.name: String should match pattern '^[a-zA-Z0-9_-]{1,128}$'",
    source: SOURCES.reports,
    check: (subject) => [...illegalNames(subject.functions), ...longNames(subject)],
  },
  {
    id: 'anthropic/name-unique',
    cause: 'tool-name-refused',
    says: 'Tool names are unique, built-in tools included.',
    remedy: 'Rename one of the two.',
    wording: 'tools: Tool names must be unique.',
    source: SOURCES.reports,
    check: duplicateNames,
  },
  {
    id: 'anthropic/examples',
    cause: 'field-refused',
    says: 'Each of `input_examples` fits the `input_schema`.',
    remedy: 'Correct the example, or remove it.',
    source: SOURCES.docs,
    check: misfitExamples,
  },
  {
    id: 'anthropic/tools-deferred',
    cause: 'tools-missing',
    says: 'At least one tool is loaded at once, and a deferred tool has no `cache_control`.',
    remedy: 'Leave `defer_loading` off the search tool and off cached tools.',
    wording: 'At least one tool must have defer_loading=false. All tools cannot be deferred.',
    needsWholeRequest: true,
    source: SOURCES.docs,
    check: (subject) => {
      const tools = asObjects(subject.body.tools);
      return [
        ...when(tools.length > 0 && tools.every((tool) => tool.defer_loading === true), () => ({
          path: ['tools', 0, 'defer_loading'],
          message: 'Every tool has `defer_loading`. At least one must be loaded at once.',
        })),
        ...tools.flatMap((tool, index) =>
          when(tool.defer_loading === true && isPresent(tool.cache_control), () => ({
            path: ['tools', index, 'cache_control'],
            message: '`cache_control` cannot be combined with `defer_loading`.',
            fix: removeFix('Remove cache_control', ['tools', index, 'cache_control']),
          })),
        ),
      ];
    },
  },
  {
    id: 'anthropic/choice-shape',
    cause: 'tool-choice-refused',
    says: '`tool_choice` is an object with a `type`.',
    remedy: 'Write `{"type": "auto"}`, `{"type": "any"}`, `{"type": "none"}` or `{"type": "tool", "name": …}`.',
    wording: 'tool_choice: Input should be a valid dictionary',
    source: approximate(SOURCES.sdk),
    check: misshapenChoice,
  },
  {
    id: 'anthropic/choice-unknown',
    cause: 'tool-choice-refused',
    says: '`tool_choice` may name only a tool that the request declares.',
    remedy: 'Add the tool, or correct the name.',
    wording: "Tool '<name>' not found in provided tools",
    needsWholeRequest: true,
    source: approximate(SOURCES.inferred),
    check: unknownChoice,
  },
  {
    id: 'anthropic/choice-forced',
    cause: 'tool-choice-refused',
    says: 'Most current models refuse a forced `tool_choice`.',
    remedy: 'Use "auto" and ask for the tool in the prompt. For a fixed shape of answer, use structured output.',
    wording: 'tool_choice: type "tool" and "any" are not supported for this model.',
    source: SOURCES.docs,
    check: (subject) =>
      when(isForced(subject) && subject.model.forcedChoice !== undefined, () => ({
        path: ['tool_choice'],
        severity: subject.model.forcedChoice === 'refused' ? 'error' : 'warning',
        message: `${code(subject.conversation.model ?? '')} ${subject.model.forcedChoice === 'refused' ? 'refuses' : 'probably refuses'} a forced \`tool_choice\`. Use "auto", or structured output.`,
        fix: letModelChoose,
      })),
  },
  {
    id: 'anthropic/choice-with-thinking',
    cause: 'tool-choice-refused',
    says: 'A forced `tool_choice` cannot be combined with `thinking.type: "enabled"`.',
    remedy: 'Use "auto", or turn thinking off.',
    wording: 'Thinking may not be enabled when tool_choice forces tool use.',
    source: approximate(SOURCES.docs),
    check: (subject) =>
      when(isForced(subject) && asObject(subject.body.thinking).type === 'enabled', () => ({
        path: ['tool_choice'],
        message: '`tool_choice` forces a tool while `thinking` is enabled. Use "auto", or turn thinking off.',
        fix: letModelChoose,
      })),
  },
  {
    id: 'anthropic/max-tokens',
    cause: 'request-shape-wrong',
    says: '`max_tokens` is required.',
    remedy: 'Add it, with room for thinking and for the arguments.',
    wording: 'max_tokens: Field required',
    needsWholeRequest: true,
    source: approximate(SOURCES.sdk),
    check: ({ body, url }) =>
      when(isPresent(body.model) && !hasAny(body, 'max_tokens') && !/count_?tokens/i.test(url ?? ''), () => ({
        path: ['max_tokens'],
        // Counting tokens takes the same body without it.
        severity: url !== undefined || hasAny(body, 'stream') ? 'error' : 'warning',
        message: '`max_tokens` is required in a request for a reply.',
        fix: setFix('Add max_tokens', ['max_tokens'], DEFAULT_MAX_TOKENS),
      })),
  },
  {
    id: 'anthropic/sampling',
    cause: 'field-refused',
    says: `Claude 4.7 and later refuse sampling settings, and so does every model under API version ${API_VERSION}.`,
    remedy: 'Leave `temperature`, `top_p` and `top_k` out.',
    wording: '`<path>` is deprecated for this model.',
    source: SOURCES.docs,
    check: ({ body, model, headers }) =>
      ['temperature', 'top_p', 'top_k'].flatMap((key) => {
        const isRefused =
          headers?.get('anthropic-version') === API_VERSION || (model.refusesSampling === true && body[key] !== 1);
        return when(isPresent(body[key]) && isRefused, () => ({
          path: [key],
          message: `${code(key)} is refused by this model or API version.`,
          fix: removeFix(`Remove ${key}`, [key]),
        }));
      }),
  },
  {
    id: 'anthropic/prefill',
    cause: 'role-order',
    says: 'From Claude 4.6 on, the conversation must end with a user message.',
    remedy: 'Remove the prefill. For a fixed shape of answer, use structured output.',
    wording: 'This model does not support assistant message prefill. The conversation must end with a user message.',
    needsWholeRequest: true,
    source: SOURCES.docs,
    check: ({ conversation: { turns }, model }) => {
      const last = turns.at(-1);
      // A turn that ends in a server tool is being resumed after `pause_turn`.
      const isPrefill = last?.role === 'assistant' && last.parts.every((part) => part.type === 'text');
      return when(isPrefill && model.refusesPrefill === true, () => ({
        path: last?.at ?? [],
        message: 'The last message is an `assistant` prefill, which this model refuses.',
      }));
    },
  },
  ...schemaRules,
  ...historyRules,
  ...thinkingRules,
  ...commonSchemaRules,
  modelShutdown,
];
