import { valueAt, type Path } from '../../../json/path';
import { asObject, asObjects, isPresent, pick } from '../../../json/value';
import { code } from '../../../words';
import { removeFix, setFix, SOURCES, when, type Rule, type RuleContext, type RuleProblem } from '../../rules/rule';

const TOOL_FIELDS = /^(?:input_examples|cache_control|defer_loading|eager_input_streaming|allowed_callers)$/;
const OPENAI_SETTINGS = [
  'parallel_tool_calls',
  'response_format',
  'max_completion_tokens',
  'reasoning_effort',
  'stream_options',
  'functions',
];
const OPENAI_OUTPUT_FIELDS = ['name', 'strict', 'json_schema'];

const refused = (path: Path, reason: string): RuleProblem => ({
  path,
  message: `${code(path.at(-1) ?? '')} ${reason}.`,
  fix: removeFix(`Remove ${path.at(-1) ?? ''}`, path, false),
});

const openaiFields = ({ body }: RuleContext): RuleProblem[] =>
  [...OPENAI_SETTINGS.map((key) => [key]), ...OPENAI_OUTPUT_FIELDS.map((key) => ['output_config', 'format', key])]
    .filter((path) => isPresent(valueAt(body, path)))
    .map((path) => refused(path, "belongs to OpenAI's APIs, and is refused here"));

function misplacedParallelSwitch({ body }: RuleContext): RuleProblem[] {
  const key = 'disable_parallel_tool_use';
  const choice = asObject(body.tool_choice);
  return [
    ...when(isPresent(body[key]), () => refused([key], 'belongs inside `tool_choice`')),
    ...when(choice.type === 'none' && isPresent(choice[key]), () =>
      refused(['tool_choice', key], 'has no place in a `tool_choice` of type "none"'),
    ),
  ];
}

/** Only a request proves it: a bare list of messages may be a transcript that is never sent. */
const wholeReplies = ({ body }: RuleContext): RuleProblem[] =>
  asObjects(isPresent(body.model) ? body.messages : []).flatMap((message, index) =>
    when(isPresent(message.stop_reason), () => ({
      path: ['messages', index, 'stop_reason'],
      message: 'The whole reply was appended, `stop_reason` and all. A message has only its `role` and `content`.',
      fix: setFix('Keep the role and the content', ['messages', index], pick(message, ['role', 'content'])),
    })),
  );

/** New fields keep arriving, so one that we do not know is only doubtful. */
const doubtfulToolFields = ({ functions }: RuleContext): RuleProblem[] =>
  functions.flatMap(({ extras, fieldsAt }) =>
    Object.keys(extras?.fields ?? {})
      .filter((key) => !TOOL_FIELDS.test(key))
      .map((key) => ({
        ...refused([...fieldsAt, key], 'is not a known field of a tool, and unknown fields are refused'),
        severity: 'warning',
      })),
  );

export const unknownFields: Rule = {
  id: 'anthropic/field-unknown',
  cause: 'field-refused',
  says: 'Fields that the API does not know are refused.',
  remedy: 'Remove the field that the message names.',
  wording: '<path>: Extra inputs are not permitted',
  source: SOURCES.reports,
  check: (subject) =>
    [openaiFields, misplacedParallelSwitch, wholeReplies, doubtfulToolFields].flatMap((check) => check(subject)),
};
