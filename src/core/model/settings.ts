import { asBoolean, asNumber, asString, isObject, type Json, type JsonObject } from '../json/value';

const asTexts = (value: Json | undefined): string[] | undefined =>
  [value].flat().every((item) => typeof item === 'string') ? ([value].flat() as string[]) : undefined;

const asRecord = (value: Json | undefined): JsonObject | undefined => (isObject(value) ? value : undefined);

/** The settings that more than one format has, each with the reader of its value. */
export const SETTING_TYPES = {
  maxTokens: asNumber,
  parallel: asBoolean,
  temperature: asNumber,
  topP: asNumber,
  topK: asNumber,
  frequencyPenalty: asNumber,
  presencePenalty: asNumber,
  seed: asNumber,
  stop: asTexts,
  /** How hard to reason, from `none` through `minimal`, `low`, `medium`, `high` and `xhigh` to `max`. */
  effort: asString,
  reasoningBudget: asNumber,
  verbosity: asString,
  topLogprobs: asNumber,
  user: asString,
  safetyId: asString,
  metadata: asRecord,
  store: asBoolean,
  serviceTier: asString,
  moderation: asRecord,
  cacheKey: asString,
  cacheOptions: asRecord,
  cacheRetention: asString,
};

export type SettingName = keyof typeof SETTING_TYPES;

export type Settings = { [Name in SettingName]?: ReturnType<(typeof SETTING_TYPES)[Name]> };

/** The effort that a request asks for, where it only turns reasoning on or gives it a budget of tokens. */
export function effortOf({
  effort,
  reasoning,
  reasoningBudget = 8192,
}: Settings & { reasoning?: boolean }): string | undefined {
  if (effort !== undefined || !reasoning) return effort;
  if (reasoningBudget < 4096) return 'low';
  return reasoningBudget < 16_384 ? 'medium' : 'high';
}
