import { createHash } from 'node:crypto';
import { EventStreamCodec } from '@smithy/eventstream-codec';

const FRAGMENT = /[^]{1,12}/g;
const json = JSON.stringify;
const data = (event) => `data: ${json(event)}\n\n`;
const named = (event) => `event: ${event.type}\n${data(event)}`;
/** OpenAI and AWS pad each event by a different amount, to hide the length of its fragment. */
const padding = (index) =>
  createHash('md5')
    .update(String(index))
    .digest('hex')
    .slice(0, index % 16);

export const makeArguments = (bytes) => ({
  rows: Array.from({ length: Math.ceil(bytes / 140) }, (_, n) => ({
    id: `r${n}`,
    paid: n % 3 === 0,
    who: { name: `Zoë ${n}`, at: [38.72, -9.14] },
    note: 'Leave at the "blue" door.\nRing twice.',
    tags: ['gift'],
  })),
});

const codec = new EventStreamCodec(String, (text) => Buffer.from(text));

function frame(event, index) {
  const [[name, payload]] = Object.entries(event);
  const headers = { ':event-type': name, ':content-type': 'application/json', ':message-type': 'event' };
  return codec.encode({
    headers: Object.fromEntries(Object.entries(headers).map(([key, value]) => [key, { type: 'string', value }])),
    body: Buffer.from(json({ ...payload, p: padding(index) })),
  });
}

/** Gemini streams arguments as values at paths, and not as text. */
function partialArgs(value, jsonPath) {
  if (typeof value === 'string')
    return [
      ...value.match(FRAGMENT).map((stringValue) => ({ jsonPath, stringValue, willContinue: true })),
      { jsonPath, stringValue: '' },
    ];
  if (typeof value !== 'object')
    return [{ jsonPath, [typeof value === 'number' ? 'numberValue' : 'boolValue']: value }];
  return Object.entries(value).flatMap(([key, member]) =>
    partialArgs(member, jsonPath + (Array.isArray(value) ? `[${key}]` : `.${key}`)),
  );
}

/** One call in 12-character fragments. Written by hand, so that no contender reads its own writing. */
export const STREAMS = {
  chat(args) {
    const chunk = (delta, index, reason = null) =>
      data({
        id: 'chatcmpl-1',
        object: 'chat.completion.chunk',
        created: 1,
        model: 'm',
        service_tier: 'default',
        system_fingerprint: null,
        choices: [{ index: 0, delta, finish_reason: reason }],
        obfuscation: padding(index),
      });
    const opening = chunk(
      {
        role: 'assistant',
        tool_calls: [{ index: 0, id: 'call_1', type: 'function', function: { name: 'save', arguments: '' } }],
      },
      0,
    );
    const pieces = json(args)
      .match(FRAGMENT)
      .map((piece, index) => chunk({ tool_calls: [{ index: 0, function: { arguments: piece } }] }, index));
    return `${opening}${pieces.join('')}${chunk({}, 0, 'tool_calls')}data: [DONE]\n\n`;
  },
  responses(args) {
    const item = {
      type: 'function_call',
      id: 'fc_1',
      call_id: 'call_1',
      name: 'save',
      arguments: json(args),
      status: 'completed',
    };
    const place = { item_id: 'fc_1', output_index: 0 };
    return [
      { type: 'response.created', response: { id: 'resp_1', object: 'response', status: 'in_progress', output: [] } },
      { type: 'response.output_item.added', output_index: 0, item: { ...item, arguments: '', status: 'in_progress' } },
      ...item.arguments.match(FRAGMENT).map((delta, index) => ({
        type: 'response.function_call_arguments.delta',
        ...place,
        delta,
        obfuscation: padding(index),
      })),
      { type: 'response.function_call_arguments.done', ...place, arguments: item.arguments },
      { type: 'response.output_item.done', output_index: 0, item },
      {
        type: 'response.completed',
        response: { id: 'resp_1', object: 'response', status: 'completed', output: [item] },
      },
    ]
      .map((event, index) => named({ ...event, sequence_number: index }))
      .join('');
  },
  anthropic: (args) =>
    [
      {
        type: 'message_start',
        message: {
          id: 'msg_1',
          type: 'message',
          role: 'assistant',
          content: [],
          stop_reason: null,
          usage: { input_tokens: 1, output_tokens: 1 },
        },
      },
      {
        type: 'content_block_start',
        index: 0,
        content_block: { type: 'tool_use', id: 'toolu_1', name: 'save', input: {} },
      },
      ...json(args)
        .match(FRAGMENT)
        .map((piece) => ({
          type: 'content_block_delta',
          index: 0,
          delta: { type: 'input_json_delta', partial_json: piece },
        })),
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason: 'tool_use' }, usage: { output_tokens: 1 } },
      { type: 'message_stop' },
    ]
      .map(named)
      .join(''),
  gemini(args) {
    const chunk = (functionCall, finishReason) =>
      data({
        candidates: [{ content: { role: 'model', parts: [{ functionCall }] }, finishReason }],
        usageMetadata: { trafficType: 'ON_DEMAND' },
        modelVersion: 'm',
        responseId: 'r1',
      });
    const pieces = partialArgs(args, '$').map((piece) => chunk({ partialArgs: [piece], willContinue: true }));
    return `${chunk({ name: 'save', willContinue: true })}${pieces.join('')}${chunk({}, 'STOP')}`;
  },
  bedrock: (args) =>
    Buffer.concat(
      [
        { messageStart: { role: 'assistant' } },
        { contentBlockStart: { contentBlockIndex: 0, start: { toolUse: { toolUseId: 'tooluse_1', name: 'save' } } } },
        ...json(args)
          .match(FRAGMENT)
          .map((input) => ({ contentBlockDelta: { contentBlockIndex: 0, delta: { toolUse: { input } } } })),
        { contentBlockStop: { contentBlockIndex: 0 } },
        { messageStop: { stopReason: 'tool_use' } },
        { metadata: { usage: { inputTokens: 1, outputTokens: 1, totalTokens: 2 } } },
      ].map(frame),
    ),
};
