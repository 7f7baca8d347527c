import { inspect } from 'node:util';
import { EventStreamCodec } from '@smithy/eventstream-codec';
import { describe, expect, it } from 'vitest';
import { decode, translate } from '../../src/core';
import { exportCode } from '../../src/core/export/export-code';
import { eventStream } from '../../src/core/formats/framing/event-stream';
import { runLane } from '../support/core';

const json = JSON.stringify;
const URL = 'https://bedrock-runtime.eu-west-1.amazonaws.com/model/us.amazon.nova-2-lite-v1%3A0/converse-stream';
const delta = (contentBlockIndex, fields) => ({ contentBlockDelta: { contentBlockIndex, delta: fields } });
const EVENTS = [
  { messageStart: { role: 'assistant' } },
  delta(0, { text: 'Grüße 🌍' }),
  { contentBlockStop: { contentBlockIndex: 0 } },
  { contentBlockStart: { contentBlockIndex: 1, start: { toolUse: { toolUseId: 'tooluse_1', name: 'f' } } } },
  ...['', '{"n"', ': 1}'].map((input) => delta(1, { toolUse: { input } })),
  { contentBlockStop: { contentBlockIndex: 1 } },
  { messageStop: { stopReason: 'tool_use' } },
  { metadata: { usage: { inputTokens: 3, outputTokens: 4 } } },
];
const REPLY = { format: 'bedrock', text: 'Grüße 🌍', calls: [{ id: 'tooluse_1', name: 'f', args: { n: 1 } }] };

const codec = new EventStreamCodec(String, Buffer.from);
const header = (value) => ({ type: 'string', value });

/** A frame as Bedrock sends it, with padding under `p`. */
function frame(event, kind = 'event') {
  const [[name, payload]] = Object.entries(event);
  const headers = { ':message-type': header(kind), [`:${kind}-type`]: header(name) };
  return codec.encode({ headers, body: Buffer.from(json({ ...payload, p: 'abcd' })) });
}

const FRAMES = EVENTS.map((event) => frame(event));
const BYTES = Buffer.concat(FRAMES);

function har(frames) {
  const content = { encoding: 'base64', text: Buffer.concat(frames).toString('base64') };
  return json({ log: { entries: [{ request: { method: 'POST', url: URL }, response: { status: 200, content } }] } });
}

const errorsIn = ({ problems }) => problems.filter(({ severity }) => severity === 'error');

describe('a stream', () => {
  it('gives the same events wherever its bytes are split', () => {
    const expected = EVENTS.map((event) => `data: ${json(event)}\n\n`).join('');
    const read = (chunks) => chunks.map(eventStream.decoder()).join('');
    for (let at = 0; at <= BYTES.length; at++)
      expect(read([BYTES.subarray(0, at), BYTES.subarray(at)]), `at ${at}`).toBe(expected);
    expect(read([...BYTES].map((byte) => Uint8Array.of(byte)))).toBe(expected);
  });

  it.each([
    ['in a HAR file', har(FRAMES)],
    ['as base64 alone', BYTES.toString('base64')],
    ['as Node prints it', EVENTS.map((event) => inspect(event, { depth: null })).join('\n')],
    [
      'as Python prints it',
      EVENTS.map((event) =>
        json(event)
          .replace(/(?<!\\)"/g, "'")
          .replaceAll('\\"', '"'),
      ).join('\n'),
    ],
    ['as a list', json(EVENTS, null, 2)],
  ])('is read %s', async (_, paste) => {
    const decoded = await decode(paste);
    expect(decoded.items).toMatchObject([REPLY]);
    expect(errorsIn(decoded)).toEqual([]);
  });

  it('says so when a frame is damaged', async () => {
    const damaged = FRAMES.with(1, FRAMES[1].with(-8, 0));
    expect((await decode(har(damaged))).problems).not.toEqual([]);
  });

  it('ends with its exception, and the call that was open is not completed', async () => {
    const exception = frame({ throttlingException: { message: 'Too many tokens, please wait.' } }, 'exception');
    const decoded = await decode(har([...FRAMES.slice(0, 6), exception]));
    expect(decoded.items[0].calls).toMatchObject([{ name: 'f', args: null }]);
    expect(json(errorsIn(decoded))).toContain('Too many tokens');
  });
});

describe('a translation', () => {
  const ask = { role: 'user', content: 'Hi' };
  const round = [
    { role: 'assistant', content: [{ type: 'tool_use', id: 'a', name: 'f', input: {} }] },
    {
      role: 'user',
      content: [
        { type: 'tool_result', tool_use_id: 'a', content: 'No.', is_error: true },
        { type: 'text', text: 'And?' },
      ],
    },
  ];
  const tools = [{ name: 'f', strict: true, input_schema: { type: 'object', additionalProperties: false } }];
  const toConverse = (request, model) =>
    translate(json({ model: 'claude-sonnet-5-6', max_tokens: 9, tools, ...request }), { to: 'bedrock', model });

  it('says "none" by leaving the tools out, unless the history has calls', async () => {
    const tool_choice = { type: 'none' };
    expect((await toConverse({ messages: [ask], tool_choice })).body.toolConfig).toBeUndefined();
    const { body, losses } = await toConverse({ messages: [ask, ...round], tool_choice });
    expect(Object.keys(JSON.parse(json(body.toolConfig)))).toEqual(['tools']);
    expect(json(losses)).toContain('The model may call them.');
  });

  it.each([
    ['global.anthropic.claude-sonnet-4-6', { strict: true, status: 'error', messages: 3 }],
    ['us.anthropic.claude-opus-4-7', { strict: undefined, status: 'error', messages: 3 }],
    ['us.meta.llama4-maverick-17b-instruct-v1:0', { strict: undefined, status: 'error', messages: 5 }],
    ['us.writer.palmyra-x5-v1:0', { strict: undefined, status: undefined, messages: 5 }],
  ])('writes what %s takes', async (model, expected) => {
    const { body, path } = await toConverse({ messages: [ask, ...round] }, model);
    expect({
      strict: body.toolConfig.tools[0].toolSpec.strict,
      status: body.messages[2].content[0].toolResult.status,
      messages: body.messages.length,
    }).toEqual(expected);
    const { problems } = await decode(`POST ${path}\n\n${json(body)}`);
    expect(problems.filter(({ id }) => id.startsWith('bedrock/'))).toEqual([]);
  });
});

it.each([
  ['us.amazon.nova-2-lite-v1:0', 'error'],
  ['us.writer.palmyra-x5-v1:0', undefined],
])('Run and the export give a failed result for %s the status %s', async (bedrock, status) => {
  const { steps, loop } = await runLane('bedrock', { scenario: 'unknown-tool', switches: { models: { bedrock } } });
  const { appended } = steps.find(({ kind }) => kind === 'result');
  expect(appended[1].content[0].toolResult.status).toBe(status);
  for (const language of ['typescript', 'python'])
    expect(/\bstatus"?: (?:failed|"error")/.test(await exportCode(language, loop)), language).toBe(
      status !== undefined,
    );
});
