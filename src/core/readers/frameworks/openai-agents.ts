import { asObject, asText, isObject, type JsonObject } from '../../json/value';
import type { Field } from './common/field';
import type { HistoryWriter } from './common/history-writer';
import { readItem } from './common/items';
import { asWritten, someObject, usage } from './common/parts';
import type { Reader } from './reader';

const hasProviderData = ({ providerData, provider_data }: JsonObject): boolean =>
  isObject(providerData ?? provider_data);

/** Without one of these signs, Python's items are plain input of the Responses API, and are judged as that. */
const isItem = (value: JsonObject): boolean =>
  typeof value.type === 'string' &&
  ((value.callId !== undefined && /_call(?:_|$)/.test(value.type)) ||
    value.id === '__fake_id__' ||
    hasProviderData(value) ||
    someObject(value.content, hasProviderData));

/** A run wraps each new item, with the agent that made it. */
const isRunItem = (value: JsonObject, className?: string): boolean =>
  (value.rawItem ?? value.raw_item) !== undefined ||
  (value.agent !== undefined && /_item$|Item$/.test(className ?? asText(value.type)));

const isRun = ({ generatedItems, generated_items, new_items }: JsonObject): boolean =>
  Array.isArray(generatedItems ?? generated_items ?? new_items);

/** Handoffs are tools too, so a list without them would make their calls look unknown. */
const toolsOf = (agent: Field): Field[] => (agent.get('handoffs').items.length > 0 ? [] : agent.get('tools').items);

function readRunItem(item: Field, history: HistoryWriter): void {
  // A call that waits for approval is printed a second time.
  if (item.get('type').text === 'tool_approval_item') return;
  readItem(item.get('rawItem', 'raw_item').or(item), history);
  history.declare(toolsOf(item.get('agent')));
  // Only a raw response, which holds a list of items, has usage.
  const figures = (item.origin.batch?.holder ?? item).get('usage');
  history.describe(
    item.get('agent').get('model'),
    usage(figures.get('inputTokens', 'input_tokens'), figures.get('outputTokens', 'output_tokens')),
  );
}

/** A run holds each reply several times over. Its input and its new items are the whole conversation. */
function readState(state: Field, history: HistoryWriter): void {
  const input = state.get('originalInput', 'original_input', 'input');
  history.begin(state);
  if (input.text) history.say('user', input, asWritten(input));
  for (const item of [...input.items, ...state.get('generatedItems', 'generated_items', 'new_items').items])
    readRunItem(item, history);
}

export const openAiAgents: Reader = {
  source: 'OpenAI Agents SDK',
  printRequest:
    'To print the real request in JavaScript, call `setDefaultOpenAIClient(new OpenAI({ fetch: (url, init) => (console.log(init.body), fetch(url, init)) }))`. In Python, set `OPENAI_LOG=debug` (not every version of `openai` logs the body).',
  owns: (value, { className }) => isItem(value) || isRunItem(value, className) || isRun(value),
  accepts: ({ role, type }) => role !== undefined || /^reasoning$|_call(?:_|$)/.test(asText(type)),
  read(records, history) {
    for (const record of records) {
      if (isRun(asObject(record.value))) readState(record, history);
      else readRunItem(record, history);
    }
  },
};
