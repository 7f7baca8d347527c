import type { HistoryItem, Item, ReplyItem, RequestItem } from '../../core/decode/items';
import { loadFormat } from '../../core/formats';
import { userEntries, withAppended } from '../../core/formats/common/history';
import type { WireFormat } from '../../core/formats/wire-format';
import { compactJson } from '../../core/json/print';
import { members, pick, type JsonObject } from '../../core/json/value';
import type { Switches } from '../../core/loop/opening';
import { allParts, partsOfType, type History } from '../../core/model/conversation';
import { translateRequest } from '../../core/translate/request';
import { requestToUse, type LaneChoices } from './choices';
import { toAppend } from './reply-lanes';
import { ANSWER, declaredTools, inferredTools } from './tools-text';

/** What Define, Run and the exporter need in order to take over from a paste. */
export interface HandOver {
  /** Text for the tools editor. */
  tools?: string;
  history?: History;
  switches?: Partial<Switches>;
  /** The request's settings that the page has no switch for. */
  left?: string[];
}

function settingsOf({ format, conversation, body }: RequestItem, { models }: LaneChoices): HandOver {
  const { model, toolChoice, parallel, output, origins } = conversation;
  const { history, prompts, tools, ...places } = format.request.places;
  const paths = [[history], tools, places.toolChoice, output?.at, origins?.model, origins?.parallel];
  const taken = new Set([...prompts, ...paths.map((path) => path?.[0])]);
  const forced = toolChoice?.mode === 'tool' ? toolChoice.name : '';
  return {
    switches: {
      purpose: output ? 'structured' : 'tool',
      choice: toolChoice?.mode,
      chosen: output ? output.name || ANSWER : forced,
      parallel,
      models: { ...models, ...(model && { [format.id]: model }) },
    },
    left: members(body).flatMap(([key, value]) => (taken.has(key) || value === null ? [] : key)),
  };
}

/** The request that comes next. `request` is the one that a reply answers. */
async function nextBody(
  item: RequestItem | ReplyItem | HistoryItem,
  request: RequestItem | undefined,
  format: WireFormat,
  choices: LaneChoices,
): Promise<JsonObject> {
  if (item.kind === 'history') return translateRequest(item.conversation, { to: format }).body;
  if (item.kind === 'request') return (await requestToUse(item, choices)).body;
  const sent = request
    ? (await requestToUse(request, { ...choices, accepted: [] })).body
    : withAppended(format, {}, userEntries(format, 'Go ahead.'));
  return withAppended(format, sent, toAppend(item, format, choices));
}

export async function handOver(items: readonly Item[], index: number, choices: LaneChoices): Promise<HandOver> {
  const item = items[index];
  const earlier = items.slice(0, index + 1);
  const declaring = earlier.findLast(declaredTools);
  const tools = declaring && declaredTools(declaring);
  if (!item || item.kind === 'tools' || item.kind === 'error') return { tools };
  const format = item.format ?? (await loadFormat(choices.lanes[0] ?? ''));
  const request = earlier.findLast(
    (other): other is RequestItem => other.kind === 'request' && other.format === item.format,
  );
  const next = await nextBody(item, request, format, choices);
  const { turns } = format.request.read(next);
  const last = turns.at(-1);
  // The model has given its answer, so it needs a new message to reply to.
  const isFinished = last?.role === 'assistant' && partsOfType(last.parts, 'call').length === 0;
  const body = isFinished ? withAppended(format, next, userEntries(format, 'Go on.')) : next;
  const calls = partsOfType([...allParts(turns), ...(item.kind === 'reply' ? item.reply.parts : [])], 'call');
  const { history, prompts } = format.request.places;
  return {
    ...(request ? settingsOf(request, choices) : { switches: { models: choices.models } }),
    tools: tools ?? inferredTools(calls),
    history: { format: format.id, text: compactJson(pick(body, [history, ...prompts])) },
  };
}
