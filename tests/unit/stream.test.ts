import { inspect } from 'node:util';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { decode } from '../../src/core';
import { examine } from '../../src/core/decode/decode';
import { ReplyReader } from '../../src/core/loop/reply-reader';
import { FORMATS, streamText } from '../support/formats';

const replies = fc.record({
  text: fc.string({ unit: 'grapheme' }).map((text) => `a${text}`),
  calls: fc.array(fc.dictionary(fc.string(), fc.oneof(fc.string({ unit: 'grapheme' }), fc.integer())), {
    maxLength: 3,
  }),
});

/** A stream adds fields of its own to the body, so the originals differ. */
const meaningOf = (reply) => JSON.parse(JSON.stringify(reply, (key, value) => (key === 'raw' ? undefined : value)));

describe.each(FORMATS)('a $name stream', (format) => {
  it('decodes the same wherever its bytes are split', () =>
    fc.assert(
      fc.asyncProperty(
        replies,
        fc.array(fc.nat()),
        fc.constantFrom('\n', '\r\n'),
        async ({ text, calls }, cuts, lineEnd) => {
          const parts = [
            { type: 'text', text, at: [] },
            ...calls.map((args, index) => ({
              type: 'call',
              style: 'function',
              id: `c${index}`,
              name: 'f',
              argsText: JSON.stringify(args),
              at: [],
            })),
          ];
          const { body } = format.reply.write({
            id: '1',
            model: 'm',
            parts,
            stop: calls.length > 0 ? 'calls' : 'done',
            usage: { input: 1, output: 2 },
          });
          const wire = streamText(format, body).replaceAll('\n', lineEnd);
          const bytes = new TextEncoder().encode(wire);
          const edges = [0, ...cuts.map((cut) => cut % bytes.length).sort((a, b) => a - b), bytes.length];
          const reader = new ReplyReader(format);
          const decoder = new TextDecoder();
          edges
            .slice(1)
            .forEach((end, index) => reader.feed(decoder.decode(bytes.subarray(edges[index], end), { stream: true })));
          reader.finish();
          expect(meaningOf(reader.fold.reply())).toEqual(meaningOf(format.reply.read(body)));
          expect((await decode(wire)).items).toMatchObject([
            { text, calls: calls.map((args) => ({ args: { ...args } })) },
          ]);
        },
      ),
      { seed: 6, numRuns: 150 },
    ));
});

describe('compatible servers', () => {
  const chunk = (delta, finish = null) =>
    `data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason: finish }] })}\n\n`;
  const stream = (fragments) =>
    [
      chunk({ role: 'assistant' }),
      ...fragments.map((fragment) => chunk({ tool_calls: [fragment] })),
      chunk({}, 'tool_calls'),
    ].join('');
  const opener = (id, args, index = 0) => ({ index, id, function: { name: 'f', arguments: args } });
  const more = (args, index = 0) => ({ index, function: { arguments: args } });

  it.each([
    ['index-reused', [opener('a', '{"n":1}'), opener('b', '{"n":2}')], [{ n: 1 }, { n: 2 }]],
    ['index-stray', [opener('a', '{"n":'), more('1}', 1)], [{ n: 1 }]],
    [
      'index-reused',
      [opener('a', '{"n":'), opener('b', '{"n":'), { id: 'a', ...more('1}') }, { id: 'b', ...more('2}') }],
      [{ n: 1 }, { n: 2 }],
    ],
    ['index-reused', [opener('a', '{"n":"cu'), opener('b', '{"n":2}')], [null, { n: 2 }]],
    ['index-stray', [opener('a', ''), opener('a', '{"n":', 1), opener('a', '1}', 2)], [{ n: 1 }]],
    ['arguments-resent', [opener('a', '{"n":'), more('1}'), opener('a', '{"n":1}', 1)], [{ n: 1 }]],
    ['id-changed', [opener('a', '{"n":'), opener('b', '{"m":1}'), opener('c', '}')], [{ n: { m: 1 } }]],
    ['id-changed', [opener('a', ''), opener('b', '{"n":'), opener('c', '1}')], [{ n: 1 }]],
    ['arguments-object', [opener('a', { n: 1 })], [{ n: 1 }]],
    ['arguments-resent', [opener('a', '{"n'), more('{"n":'), more('{"n":1}')], [{ n: 1 }]],
    ['arguments-resent', [opener('a', '{}'), more('{"n":1}')], [{ n: 1 }]],
  ])('%s is handled and named', async (kind, fragments, args) => {
    const { items, problems } = await decode(stream(fragments));
    expect(items[0].calls.map((call) => call.args)).toEqual(args);
    expect(problems).toContainEqual(
      expect.objectContaining({ id: `chat/${kind}`, severity: 'warning', event: expect.any(Number) }),
    );
  });

  it('does not take nesting for a resend', async () => {
    const { items, problems } = await decode(stream([opener('a', '{"n":'), more('{"n":1}'), more('}')]));
    expect(items[0].calls[0].args).toEqual({ n: { n: 1 } });
    expect(problems).toEqual([]);
  });

  it('keeps calls apart that share an id', async () => {
    const { items } = await decode(stream([opener('a', '{"n":1}'), opener('a', '{"n":2}', 1)]));
    expect(items[0].calls.map(({ args }) => args)).toEqual([{ n: 1 }, { n: 2 }]);
  });

  it("passes over the chunks of Azure's content filter", async () => {
    const filter = 'data: {"id":"","object":"","choices":[{"index":0,"content_filter_offsets":{}}]}\n\n';
    expect(await decode(stream([opener('a', '{}')]) + filter)).toMatchObject({
      items: [{ calls: [{ id: 'a' }] }],
      problems: [],
    });
  });

  it('keeps fields that the server wants back', async () => {
    const { items } = await examine(
      stream([{ ...opener('a', '{}'), extra_content: { google: { thought_signature: 's' } } }]),
    );
    expect(items[0].body.choices[0].message.tool_calls[0].extra_content).toEqual({
      google: { thought_signature: 's' },
    });
  });
});

describe('the events of a reply with two calls', () => {
  const [chat, responses, anthropic] = FORMATS;
  const CALLS = [1, 2].map((n) => ({ id: `c${n}`, name: 'f', args: { n } }));
  const parts = CALLS.map(({ args, ...call }) => ({
    ...call,
    type: 'call',
    style: 'function',
    argsText: JSON.stringify(args),
    at: [],
  }));
  const eventsOf = (format, id = '1') =>
    format.stream
      .write(format.reply.write({ id, model: 'm', parts, stop: 'calls', usage: { input: 1, output: 2 } }).body)
      .map((event) => JSON.parse(JSON.stringify(event)));
  const decodeLines = (events, print = JSON.stringify) => decode(events.map((event) => print(event)).join('\n'));

  it('are told from those of another stream in the same log', async () => {
    const other = eventsOf(chat, '2');
    const mixed = eventsOf(chat).flatMap((event, index) => [event, other[index]]);
    expect(await decodeLines(mixed)).toMatchObject({ items: [{ calls: CALLS }, { calls: CALLS }], problems: [] });
  });

  it('give both calls where they share an output_index', async () => {
    const events = eventsOf(responses).map((event) =>
      event.response ? { ...event, response: { ...event.response, output: [] } } : { ...event, output_index: 0 },
    );
    const { items, problems } = await decodeLines(events);
    expect(items[0].calls).toEqual(CALLS);
    expect(problems.map(({ id }) => id)).toContain('responses/index-reused');
  });

  it('give each call once where its block starts twice', async () => {
    const events = eventsOf(anthropic).flatMap((event) => (event.content_block ? [event, event] : [event]));
    expect(await decodeLines(events)).toMatchObject({
      items: [{ calls: CALLS }],
      problems: [{ id: 'anthropic/block-repeated' }],
    });
  });

  it('give the calls where Node collapsed only the last event', async () => {
    expect(await decodeLines(eventsOf(responses), inspect)).toMatchObject({
      items: [{ calls: CALLS }],
      problems: [{ id: 'text/lost' }],
    });
  });
});
