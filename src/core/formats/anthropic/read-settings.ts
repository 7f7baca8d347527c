import { asObject, type JsonObject } from '../../json/value';
import type { Conversation } from '../../model/conversation';
import { settingsReader } from '../common/read-settings';
import { SETTINGS } from './settings';

const readPlaced = settingsReader(SETTINGS);

export function readSettings(body: JsonObject): Partial<Conversation> {
  const settings = readPlaced(body);
  const { type, display } = asObject(body.thinking);
  const origins = { ...settings.origins, reasoning: ['thinking', 'type'], showsReasoning: ['thinking', 'display'] };
  if (type === 'disabled' && !settings.effort)
    return { ...settings, effort: 'none', origins: { ...origins, effort: origins.reasoning } };
  return {
    ...settings,
    reasoning: type === 'enabled' || type === 'adaptive',
    showsReasoning: display === 'summarized' || undefined,
    origins,
  };
}
