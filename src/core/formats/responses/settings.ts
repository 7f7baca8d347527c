import type { SettingPlaces } from '../common/settings';
import { SHARED_SETTINGS } from '../openai/settings';

export const SETTINGS: SettingPlaces = {
  effort: 'reasoning.effort',
  maxTokens: 'max_output_tokens',
  verbosity: 'text.verbosity',
  ...SHARED_SETTINGS,
};
