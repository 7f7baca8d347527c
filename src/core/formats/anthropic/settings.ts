import type { JsonObject } from '../../json/value';
import type { Conversation } from '../../model/conversation';
import { code } from '../../words';
import { asksForSummary, withoutSettings, withSettings, type SettingPlaces } from '../common/settings';
import type { Trace } from '../common/trace';
import { modelFacts } from '../models';
import { API_VERSION, DEFAULT_MODEL, vendor } from './vendor';

export const DEFAULT_MAX_TOKENS = 4096;
export const MIN_BUDGET = 1024;

export const SETTINGS: SettingPlaces = {
  maxTokens: 'max_tokens',
  stop: 'stop_sequences',
  effort: 'output_config.effort',
  reasoningBudget: 'thinking.budget_tokens',
  user: 'metadata.user_id',
  temperature: 'temperature',
  topP: 'top_p',
  topK: 'top_k',
};

/** The kind of thinking that says what the conversation asks for, and that its model takes. */
function thinkingType({
  model,
  effort,
  reasoning,
  toolChoice,
  reasoningBudget = 0,
  maxTokens = DEFAULT_MAX_TOKENS,
}: Conversation): string | undefined {
  const refused = modelFacts(vendor.models, model ?? DEFAULT_MODEL).refusedThinking ?? [];
  const isForced = toolChoice?.mode === 'required' || toolChoice?.mode === 'tool';
  const canBudget = reasoningBudget >= MIN_BUDGET && reasoningBudget < maxTokens && !isForced;
  const wanted =
    effort === 'none'
      ? ['disabled']
      : [...(reasoning && canBudget ? ['enabled'] : []), ...(reasoning ? ['adaptive'] : [])];
  return wanted.find((type) => !refused.includes(type));
}

function fittedEffort(trace: Trace, { model = DEFAULT_MODEL, effort, origins }: Conversation): string | undefined {
  // The models that have no adaptive thinking have no effort either.
  if (effort === 'none' || modelFacts(vendor.models, model).refusedThinking?.includes('adaptive')) {
    trace.explainLoss(origins?.effort, `${code(model)} does not take this reasoning effort.`);
    return undefined;
  }
  if (effort === 'minimal') trace.changed(origins?.effort, 'The lowest reasoning effort is `low` here.');
  return effort === 'minimal' ? 'low' : effort;
}

/** The body with the settings that its model takes. */
export function withOwnSettings(trace: Trace, body: JsonObject, conversation: Conversation): JsonObject {
  const { origins, maxTokens, reasoningBudget } = conversation;
  const type = thinkingType(conversation);
  if (type) trace.link(type === 'disabled' ? origins?.effort : origins?.reasoning, ['thinking', 'type']);
  const isShown = type && type !== 'disabled' && asksForSummary(trace, conversation, ['thinking', 'display']);
  if (maxTokens === undefined) trace.added(['max_tokens'], '`max_tokens` is required here.');
  const fitted = {
    ...conversation,
    effort: fittedEffort(trace, conversation),
    reasoningBudget: type === 'enabled' ? reasoningBudget : undefined,
  };
  const reason = `Version ${API_VERSION} of the Messages API refuses sampling settings.`;
  const thinking = type && { type, display: isShown ? 'summarized' : undefined };
  return withSettings(
    trace,
    { ...body, thinking },
    withoutSettings(trace, fitted, ['temperature', 'topP', 'topK'], reason),
    SETTINGS,
  );
}
