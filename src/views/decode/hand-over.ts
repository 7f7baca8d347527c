import type { Item, RequestItem } from '../../core/decode/items';
import { userEntries, withAppended } from '../../core/formats/common/history';
import { compactJson, printJson } from '../../core/json/print';
import {
  asArray,
  asObject,
  isObject,
  mapMembers,
  pick,
  unlessEmpty,
  type Json,
  type JsonObject,
} from '../../core/json/value';
import type { Switches } from '../../core/loop/opening';
import { allParts, partsOfType, type CallPart, type History } from '../../core/model/conversation';
import { typeOfValue } from '../../core/schema/walk';
import { parseJson } from '../../core/text/parse-json';
import { requestToUse, toAppend, type LaneChoices } from './lanes';

/** What Define and Run need in order to take over from a paste. */
export interface HandOver {
  /** Text for the tools editor. */
  tools?: string;
  history?: History;
  switches?: Partial<Switches>;
  /** The request's settings that the page has no switch for. */
  left?: string[];
}

function schemaOf(value: Json): JsonObject {
  if (Array.isArray(value)) return { type: 'array', items: schemaOf(value[0] ?? '') };
  if (isObject(value)) return { type: 'object', properties: mapMembers(value, schemaOf) };
  return { type: value === null ? ['string', 'null'] : typeOfValue(value) };
}

/** Stand-ins for tools that the paste only calls. */
function inferredTools(calls: readonly CallPart[]): string | undefined {
  const byName = new Map(calls.map(({ name, argsText }) => [name, asObject(parseJson(argsText))]));
  const tools = [...byName].map(([name, args]) => ({ name, strict: false, params: mapMembers(args, schemaOf) }));
  return tools.length > 0
    ? `// Inferred from the calls: the paste did not declare its tools.\n${printJson(tools)}`
    : undefined;
}

function declaredTools(item: Item): string | undefined {
  if (item.kind === 'tools') return printJson(item.value);
  if (item.kind !== 'request') return undefined;
  const { output } = item.conversation;
  const shape = output
    ? [{ name: output.name || 'answer', description: output.description, strict: output.strict, schema: output.schema }]
    : [];
  const list = unlessEmpty([...asArray(item.body.tools), ...asArray(item.body.functions), ...shape]);
  return list && printJson(list);
}

function settingsOf({ format, conversation }: RequestItem): Pick<HandOver, 'switches' | 'left'> {
  const { model, toolChoice, parallel, output, maxTokens, unread = [] } = conversation;
  const chosen = output ? output.name || 'answer' : toolChoice?.mode === 'tool' ? toolChoice.name : '';
  return {
    switches: {
      purpose: output ? 'structured' : 'tool',
      choice: toolChoice?.mode,
      chosen,
      parallel,
      models: model ? { [format.id]: model } : {},
    },
    left: [
      ...unread.filter((path) => path.length === 1).map(String),
      ...(maxTokens === undefined ? [] : ['the output cap']),
    ],
  };
}

export async function handOver(items: readonly Item[], index: number, choices: LaneChoices): Promise<HandOver> {
  const item = items[index];
  const earlier = items.slice(0, index + 1).reverse();
  const tools = earlier.map(declaredTools).find(Boolean);
  if (item?.kind !== 'request' && item?.kind !== 'reply') return { tools };
  const { format } = item;
  const request = earlier.find(
    (other): other is RequestItem => other.kind === 'request' && other.format === item.format,
  );
  let body = request
    ? (await requestToUse(request, item === request ? choices : { ...choices, accepted: [] })).body
    : withAppended(format, {}, userEntries(format, 'Go ahead.'));
  if (item.kind === 'reply') body = withAppended(format, body, toAppend(item, format, choices));
  const { turns } = format.request.read(body);
  const last = turns.at(-1);
  // A conversation that has had its answer needs something more to be said.
  if (last?.role === 'assistant' && partsOfType(last.parts, 'call').length === 0) {
    body = withAppended(format, body, userEntries(format, 'Go on.'));
  }
  const calls = partsOfType([...allParts(turns), ...(item.kind === 'reply' ? item.reply.parts : [])], 'call');
  return {
    ...(request && settingsOf(request)),
    tools: tools ?? inferredTools(calls),
    history: {
      format: format.id,
      text: compactJson(pick(body, [format.request.places.history, ...format.request.places.prompts])),
    },
  };
}
