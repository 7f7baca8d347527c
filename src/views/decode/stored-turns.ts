import type { Item } from '../../core/decode/items';
import { translateRequest } from '../../core/translate/request';
import type { Paste } from './paste';

/**
 * The items of a paste, ready to be carried on from `index`. If its request leaves the earlier turns with the server,
 * they are written into it from the rest of the log, because no other server has them.
 */
export function withStoredTurns(paste: Paste, index: number): readonly Item[] {
  const { items } = paste.examined;
  const run = paste.subjectOf(index)?.run;
  const sent = run?.requests.find(({ item, answer }) => item === index || answer === index);
  const request = items[sent?.item ?? -1];
  if (!run || !sent || request?.kind !== 'request' || request.conversation.continues === undefined) return items;
  const { format } = request;
  const whole = { ...request.conversation, continues: undefined, turns: run.turns.slice(0, sent.turn + 1) };
  const { body, path } = translateRequest(whole, { from: format, to: format });
  return items.with(sent.item, { ...request, body, conversation: format.request.read(body, path) });
}
