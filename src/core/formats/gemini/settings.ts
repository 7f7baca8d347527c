import { valueAt, type Path } from '../../json/path';
import { asObject, isObject, omit, type JsonObject } from '../../json/value';
import type { Conversation } from '../../model/conversation';
import { effortOf } from '../../model/settings';
import { code } from '../../words';
import { settingsReader } from '../common/read-settings';
import { asksForSummary, withoutSettings, withSettings, type SettingPlaces } from '../common/settings';
import type { Trace } from '../common/trace';
import { pathIn } from './keys';
import { DEFAULT_MODEL, versionOf } from './vendor';

const THINKING = ['generationConfig', 'thinkingConfig'];

const SETTINGS: SettingPlaces = {
  maxTokens: 'generationConfig.maxOutputTokens',
  temperature: 'generationConfig.temperature',
  topP: 'generationConfig.topP',
  topK: 'generationConfig.topK',
  stop: 'generationConfig.stopSequences',
  seed: 'generationConfig.seed',
  frequencyPenalty: 'generationConfig.frequencyPenalty',
  presencePenalty: 'generationConfig.presencePenalty',
  effort: 'generationConfig.thinkingConfig.thinkingLevel',
  reasoningBudget: 'generationConfig.thinkingConfig.thinkingBudget',
};

const LEVELS: Record<string, string> = { none: 'minimal', xhigh: 'high', max: 'high' };

/** A path of the request as this body spells it. The SDKs take the tools and every setting side by side under `config`. */
export function locate(body: JsonObject, path: Path): Path {
  if (!isObject(body.config)) return pathIn(body, path);
  return pathIn(body, ['config', ...path.slice(path[0] === 'generationConfig' ? 1 : 0)]);
}

const readPlaced = settingsReader(SETTINGS, locate);

export function readSettings(body: JsonObject): Partial<Conversation> {
  const { effort, reasoningBudget, origins, ...settings } = readPlaced(body);
  const summaryAt = locate(body, [...THINKING, 'includeThoughts']);
  const showsReasoning = valueAt(body, summaryAt) === true || undefined;
  if (reasoningBudget === 0)
    return { ...settings, effort: 'none', origins: { ...origins, effort: origins.reasoningBudget } };
  return {
    ...settings,
    effort: effort?.toLowerCase(),
    // A budget of -1 leaves it to the model.
    reasoningBudget: reasoningBudget === -1 ? undefined : reasoningBudget,
    reasoning: (effort ?? reasoningBudget ?? showsReasoning) !== undefined,
    showsReasoning,
    origins: { ...origins, showsReasoning: summaryAt },
  };
}

/** Gemini 3 and later take a level of thinking, and earlier models a budget. */
function withThinking(trace: Trace, conversation: Conversation, model: string): Conversation {
  const { origins, reasoningBudget } = conversation;
  const effort = effortOf(conversation);
  trace.link(effort ? origins?.reasoning : undefined, THINKING);
  if (versionOf(model) > 0 && versionOf(model) < 3) {
    trace.link(effort === 'none' ? origins?.effort : undefined, [...THINKING, 'thinkingBudget']);
    return { ...conversation, effort: undefined, reasoningBudget: effort === 'none' ? 0 : reasoningBudget };
  }
  const nearest = effort && (LEVELS[effort] ?? effort);
  const level = nearest === 'minimal' && /argon|pro/.test(model) ? 'low' : nearest;
  if (level && level !== effort)
    trace.changed(origins?.effort, `The nearest level of thinking that ${code(model)} takes is ${code(level)}.`);
  return { ...conversation, effort: level?.toUpperCase(), reasoningBudget: undefined };
}

/** The body with the settings that its model takes. */
export function withOwnSettings(trace: Trace, body: JsonObject, conversation: Conversation): JsonObject {
  const { model = DEFAULT_MODEL } = conversation;
  const refused = model.includes('argon') ? (['frequencyPenalty', 'presencePenalty'] as const) : [];
  const settings = withoutSettings(
    trace,
    withThinking(trace, conversation, model),
    refused,
    `${code(model)} refuses penalties.`,
  );
  const summary = asksForSummary(trace, conversation, [...THINKING, 'includeThoughts']) && {
    generationConfig: { ...asObject(body.generationConfig), thinkingConfig: { includeThoughts: true } },
  };
  return omit(withSettings(trace, { ...body, ...summary }, settings, SETTINGS), ['config']);
}
