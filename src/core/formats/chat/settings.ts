import type { SettingPlaces } from '../common/settings';
import { SHARED_SETTINGS } from '../openai/settings';

export const SETTINGS: SettingPlaces = {
  effort: 'reasoning_effort',
  maxTokens: ['max_completion_tokens', 'max_tokens'],
  stop: 'stop',
  seed: 'seed',
  frequencyPenalty: 'frequency_penalty',
  presencePenalty: 'presence_penalty',
  verbosity: 'verbosity',
  ...SHARED_SETTINGS,
};
