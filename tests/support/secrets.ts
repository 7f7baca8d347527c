import fc from 'fast-check';
import { maskShared } from '../../src/secrets/mask-shared';
import { maskText } from '../../src/secrets/mask-text';

export const SECRET = 'Zq8xT4vLm2Rk9PbN7cWd5YhJ3fGs6AeU';
export const KEY = `sk-ant-api03-${SECRET}_Hn4Bv7Xq1Lz9Tc3Wd8Rj5Km2Pf6Gy0Sa-Ue7Oi4Nb1Vx8Cz5Mq2Lk9Jh3Dg6AA`;

export const inDraft = (text) => maskText(text, { confidence: 'certain' }).text;
export const inLink = async (text, options = {}) => (await maskShared([text], options))[0].text;

/** Seeded, and as even as real keys are. fast-check's own strings favour edge cases such as `aaaa`. */
export function randomText(length, alphabet = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789') {
  const character = fc.noBias(fc.integer({ min: 0, max: alphabet.length - 1 })).map((index) => alphabet[index]);
  return fc.noShrink(fc.array(character, { minLength: length, maxLength: length }).map((all) => all.join('')));
}

export const cut = (text, size) => text.match(new RegExp(`[^]{1,${size}}`, 'g')) ?? [''];

export const wrapped = (text, width, lineBreak = '\n') =>
  text
    .split('\n')
    .flatMap((line) => cut(line, width))
    .join(lineBreak);

export const sse = (events) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('');

const chunk = (delta, finish = null) => ({
  id: 'chatcmpl-1',
  object: 'chat.completion.chunk',
  choices: [{ index: 0, delta, finish_reason: finish }],
});

/** For each format, the events of one call whose arguments come in these fragments. */
export const STREAMS = {
  chat: (fragments) => [
    chunk({ role: 'assistant', tool_calls: [{ index: 0, id: 'call_1', function: { name: 'f', arguments: '' } }] }),
    ...fragments.map((fragment) => chunk({ tool_calls: [{ index: 0, function: { arguments: fragment } }] })),
    chunk({}, 'tool_calls'),
  ],
  responses: (fragments) => {
    const item = { type: 'function_call', id: 'fc_1', call_id: 'call_1', name: 'f', arguments: '' };
    return [
      { type: 'response.created', response: { id: 'resp_1', object: 'response', output: [] } },
      { type: 'response.output_item.added', output_index: 0, item },
      ...fragments.map((delta) => ({
        type: 'response.function_call_arguments.delta',
        item_id: 'fc_1',
        output_index: 0,
        delta,
      })),
      { type: 'response.output_item.done', output_index: 0, item: { ...item, arguments: fragments.join('') } },
    ];
  },
  anthropic: (fragments) => [
    { type: 'message_start', message: { id: 'msg_1', type: 'message', role: 'assistant', content: [] } },
    { type: 'content_block_start', index: 0, content_block: { type: 'tool_use', id: 'toolu_1', name: 'f', input: {} } },
    ...fragments.map((fragment) => ({
      type: 'content_block_delta',
      index: 0,
      delta: { type: 'input_json_delta', partial_json: fragment },
    })),
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: 'tool_use' } },
    { type: 'message_stop' },
  ],
  bedrock: (fragments) => [
    { messageStart: { role: 'assistant' } },
    { contentBlockStart: { contentBlockIndex: 0, start: { toolUse: { toolUseId: 'tooluse_1', name: 'f' } } } },
    ...fragments.map((input) => ({ contentBlockDelta: { contentBlockIndex: 0, delta: { toolUse: { input } } } })),
    { contentBlockStop: { contentBlockIndex: 0 } },
    { messageStop: { stopReason: 'tool_use' } },
  ],
};
