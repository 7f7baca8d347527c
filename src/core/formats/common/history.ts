import { asArray, type Json, type JsonObject } from '../../json/value';
import { userTurn } from '../../model/conversation';
import type { WireFormat } from '../wire-format';

/** A user's message, as entries for the history. */
export const userEntries = ({ request }: WireFormat, text: string): Json[] =>
  asArray(request.write({ turns: [userTurn(text)], tools: [] }).body[request.places.history]);

/** A request's history as a list. Some formats also take a plain string. */
export function historyOf(format: WireFormat, body: JsonObject): Json[] {
  const history = body[format.request.places.history];
  return typeof history === 'string' ? userEntries(format, history) : asArray(history);
}

export const withAppended = (format: WireFormat, body: JsonObject, entries: readonly Json[]): JsonObject => ({
  ...body,
  [format.request.places.history]: [...historyOf(format, body), ...entries],
});
