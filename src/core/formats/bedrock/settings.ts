import { valueAt } from '../../json/path';
import { asObject, type JsonObject } from '../../json/value';
import type { Conversation } from '../../model/conversation';
import type { SettingName } from '../../model/settings';
import { code } from '../../words';
import { settingsReader } from '../common/read-settings';
import { asksForSummary, withoutSettings, withSettings, type SettingPlaces } from '../common/settings';
import type { Trace } from '../common/trace';
import { familyOf } from './families';
import { DEFAULT_MODEL } from './vendor';

const THINKING_AT = ['additionalModelRequestFields', 'thinking'];
const MIN_BUDGET = 1024;

const SETTINGS: SettingPlaces = {
  maxTokens: 'inferenceConfig.maxTokens',
  temperature: 'inferenceConfig.temperature',
  topP: 'inferenceConfig.topP',
  stop: 'inferenceConfig.stopSequences',
  effort: 'outputConfig.effort',
  reasoningBudget: 'additionalModelRequestFields.thinking.budget_tokens',
};

const readPlaced = settingsReader(SETTINGS);

export function readSettings(body: JsonObject): Partial<Conversation> {
  const settings = readPlaced(body);
  const { type, display } = asObject(valueAt(body, THINKING_AT));
  return {
    ...settings,
    reasoning: type === 'enabled' || type === 'adaptive',
    showsReasoning: display === 'summarized' || undefined,
    origins: { ...settings.origins, reasoning: [...THINKING_AT, 'type'], showsReasoning: [...THINKING_AT, 'display'] },
  };
}

function thinkingType({
  model = DEFAULT_MODEL,
  reasoning,
  toolChoice,
  reasoningBudget = 0,
  maxTokens = 0,
}: Conversation): string | undefined {
  const { isClaude, needsBudget } = familyOf(model);
  if (!reasoning || !isClaude) return undefined;
  if (!needsBudget) return 'adaptive';
  const isForced = toolChoice?.mode === 'required' || toolChoice?.mode === 'tool';
  return reasoningBudget >= MIN_BUDGET && reasoningBudget < maxTokens && !isForced ? 'enabled' : undefined;
}

/** The body with the settings that its model takes. */
export function withOwnSettings(trace: Trace, body: JsonObject, conversation: Conversation): JsonObject {
  const { model = DEFAULT_MODEL, effort, origins, reasoningBudget } = conversation;
  const { isClaude, needsBudget, refusesSampling } = familyOf(model);
  const type = thinkingType(conversation);
  if (type) trace.link(origins?.reasoning, [...THINKING_AT, 'type']);
  const display = type && asksForSummary(trace, conversation, [...THINKING_AT, 'display']) ? 'summarized' : undefined;
  const takesEffort = isClaude && !needsBudget && effort !== 'none' && effort !== 'minimal';
  const refused: SettingName[] = takesEffort ? [] : ['effort'];
  // Claude takes no sampling settings while it thinks, and never both of these.
  if (refusesSampling || type) refused.push('temperature', 'topP');
  else if (isClaude && conversation.temperature !== undefined) refused.push('topP');
  const settings = withoutSettings(
    trace,
    conversation,
    refused,
    `${code(model)} does not take this setting beside the others.`,
  );
  const withThinking = { ...body, additionalModelRequestFields: type && { thinking: { type, display } } };
  return withSettings(
    trace,
    withThinking,
    { ...settings, reasoningBudget: type === 'enabled' ? reasoningBudget : undefined },
    SETTINGS,
  );
}
