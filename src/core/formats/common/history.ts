import { asArray, type Json, type JsonObject } from '../../json/value';
import { userTurn } from '../../model/conversation';
import type { WireFormat } from '../wire-format';

/** A user's message, as entries for the history. */
export const userEntries = (format: WireFormat, text: string): Json[] =>
  asArray(format.writeRequest({ turns: [userTurn(text)], tools: [] }).body[format.historyKey]);

/** A request's history as a list. Responses also takes a plain string. */
export function historyOf(format: WireFormat, body: JsonObject): Json[] {
  const history = body[format.historyKey];
  return typeof history === 'string' ? userEntries(format, history) : asArray(history);
}

export const withAppended = (format: WireFormat, body: JsonObject, entries: readonly Json[]): JsonObject => ({
  ...body,
  [format.historyKey]: [...historyOf(format, body), ...entries],
});
