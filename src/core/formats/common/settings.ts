import { valueAt, type Path } from '../../json/path';
import { asObject, asText, type Json, type JsonObject } from '../../json/value';
import type { Conversation } from '../../model/conversation';
import type { SettingName } from '../../model/settings';
import { code } from '../../words';
import type { Trace } from './trace';

/** Where a format keeps each setting, as keys joined by dots. Of several places, the first is the one written. */
export type SettingPlaces = Partial<Record<SettingName, string | readonly string[]>>;

export const placed = (places: SettingPlaces): [SettingName, Path[]][] =>
  Object.entries(places).map(([name, place]) => [name as SettingName, [place].flat().map((keys) => keys.split('.'))]);

const withValue = (object: JsonObject, [key = '', ...rest]: Path, value: Json): JsonObject => ({
  ...object,
  [key]: rest.length > 0 ? withValue(asObject(object[key]), rest, value) : value,
});

/** The body with each of the conversation's settings that has a place, and with the native ones of this format. */
export function withSettings(
  trace: Trace,
  body: JsonObject,
  conversation: Conversation,
  places: SettingPlaces,
): JsonObject {
  const [native] = conversation.envelopes ?? [];
  let result = body;
  for (const [name, [path = []]] of placed(places)) {
    const value = trace.take(conversation, name, path);
    if (value === undefined) continue;
    result = withValue(result, path, value);
    const from = conversation.origins?.[name];
    const given = asText(from && valueAt(native?.raw, from));
    if (typeof value === 'string' && given !== value && given.toLowerCase() === value.toLowerCase())
      trace.changed(from, `${code(given)} is written ${code(value)} here.`);
  }
  // A setting that has a neutral form was written above, or was left out on purpose.
  const neutral = Object.values(conversation.origins ?? {}).map((path) => String(path?.[0]));
  return trace.withNative({ native: native && { ...native, portable: [...native.portable, ...neutral] } }, result, []);
}

/** Whether a summary of the reasoning is asked for. Each format has words of its own for that, so it counts as a change. */
export function asksForSummary(trace: Trace, conversation: Conversation, to: Path): boolean {
  const isAsked = trace.take(conversation, 'showsReasoning', to) === true;
  const from = conversation.origins?.showsReasoning;
  if (isAsked && from) trace.changed(from, `A summary of the reasoning is asked for with ${code(to.join('.'))} here.`);
  return isAsked;
}

/** The conversation without some settings, which are then listed as lost for this reason. */
export function withoutSettings(
  trace: Trace,
  conversation: Conversation,
  names: readonly SettingName[],
  reason: string,
): Conversation {
  for (const name of names) trace.explainLoss(conversation.origins?.[name], reason);
  return { ...conversation, ...Object.fromEntries(names.map((name) => [name, undefined])) };
}
