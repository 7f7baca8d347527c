import type { Path } from '../../json/path';
import type { JsonObject } from '../../json/value';
import type { Conversation } from '../../model/conversation';
import { effortOf } from '../../model/settings';
import type { FunctionTool } from '../../model/tool';
import { strictDialect, type Dialect } from '../../schema/dialect';
import { code } from '../../words';
import { withoutSettings, type SettingPlaces } from '../common/settings';
import type { Trace } from '../common/trace';
import { linkFields, NO_ARGUMENTS, writeSchema } from '../common/write-tools';
import { modelFacts } from '../models';
import { DEFAULT_MODEL, openai } from './vendor';

// The settings that Chat Completions and Responses spell alike, but for nesting and key names.

export const SHARED_SETTINGS: SettingPlaces = {
  parallel: 'parallel_tool_calls',
  temperature: 'temperature',
  topP: 'top_p',
  topLogprobs: 'top_logprobs',
  user: 'user',
  safetyId: 'safety_identifier',
  metadata: 'metadata',
  store: 'store',
  serviceTier: 'service_tier',
  moderation: 'moderation',
  cacheKey: 'prompt_cache_key',
  cacheOptions: 'prompt_cache_options',
  cacheRetention: 'prompt_cache_retention',
};

export const dialectFor = ({ strict }: FunctionTool): Dialect | undefined =>
  strict ? strictDialect(openai.subset) : undefined;

/** The `type` by which a choice names each tool. */
export function toolTypes({ tools, addedTools = [] }: Conversation): (name: string) => string {
  const freeform = new Set(
    [...tools, ...addedTools].flatMap((tool) => (tool.kind === 'native' && tool.freeform ? tool.name : [])),
  );
  return (name) => (freeform.has(name) ? 'custom' : 'function');
}

/** The fields of a `json_schema` answer format. */
export function writeOutputFields(trace: Trace, output: FunctionTool, at: Path, fieldsAt: Path): JsonObject {
  const schema = writeSchema(trace, output, { at, fieldsAt, schemaAt: [...fieldsAt, 'schema'] }, dialectFor(output));
  if (!output.name) trace.added([...fieldsAt, 'name'], 'The shape of an answer needs a name here.');
  const fields = {
    name: output.name || 'answer',
    description: output.description,
    strict: output.strict ?? false,
    schema: schema ?? NO_ARGUMENTS,
  };
  linkFields(trace, output, fields, fieldsAt);
  return fields;
}

/** The effort that the model will take. `effortAt` is where it will stand. */
function fittedEffort(trace: Trace, conversation: Conversation, effortAt: Path): string | undefined {
  const { model = DEFAULT_MODEL, origins, temperature = 1, topP = 1 } = conversation;
  const facts = modelFacts(openai.models, model);
  const effort = effortOf(conversation);
  if (
    Object.keys(facts).length > 0 &&
    !facts.fineTuned &&
    (!facts.reasons || (effort === 'none' && !facts.takesNoEffort))
  ) {
    trace.explainLoss(origins?.effort, `${code(model)} does not take this reasoning effort.`);
    return undefined;
  }
  if (effort !== conversation.effort) {
    trace.link(origins?.reasoning, effortAt);
    trace.added(effortAt, 'Reasoning is turned on by its effort here.');
  }
  if (effort !== undefined || !facts.takesNoEffort || (temperature === 1 && topP === 1)) return effort;
  trace.added(effortAt, `${code(model)} takes \`temperature\` and \`top_p\` only with reasoning off.`);
  return 'none';
}

/** The conversation with the effort that its model takes, and without the settings that the model then refuses. */
export function fitSettings(trace: Trace, conversation: Conversation, effortAt: Path): Conversation {
  const { model = DEFAULT_MODEL } = conversation;
  const { reasons, refusesStop } = modelFacts(openai.models, model);
  const effort = fittedEffort(trace, conversation, effortAt);
  const sampling = (['temperature', 'topP'] as const).filter(
    (name) => reasons && effort !== 'none' && conversation[name] !== 1,
  );
  const sampled = withoutSettings(
    trace,
    { ...conversation, effort },
    sampling,
    `${code(model)} refuses sampling settings while it reasons.`,
  );
  return withoutSettings(trace, sampled, refusesStop ? ['stop'] : [], `${code(model)} takes no stop sequences.`);
}
