import { deepStrictEqual } from 'node:assert';
import Anthropic from '@anthropic-ai/sdk';
import OpenAI from 'openai';
import { bundle } from './bundle.js';
import { makeArguments, STREAMS } from './inputs.js';
import { interleave, median, ms, printTable, times } from './measure.js';

const READ_BYTES = 4096;
const messages = [{ role: 'user', content: 'go' }];
const schema = { type: 'object', properties: {} };

/** Replays bytes from memory. Nothing is sent anywhere. */
const replaying = (bytes) => async () => {
  let offset = 0;
  const pull = (controller) =>
    offset < bytes.length ? controller.enqueue(bytes.subarray(offset, (offset += READ_BYTES))) : controller.close();
  return new Response(new ReadableStream({ pull }), { headers: { 'content-type': 'text/event-stream' } });
};

const SDKS = {
  async chat(fetch) {
    const stream = new OpenAI({ apiKey: 'unused', fetch }).chat.completions.stream({
      model: 'm',
      messages,
      tools: [{ type: 'function', function: { name: 'save', parameters: schema } }],
    });
    return JSON.parse((await stream.finalChatCompletion()).choices[0].message.tool_calls[0].function.arguments);
  },
  async responses(fetch) {
    const stream = new OpenAI({ apiKey: 'unused', fetch }).responses.stream({
      model: 'm',
      input: 'go',
      tools: [{ type: 'function', name: 'save', parameters: schema, strict: false }],
    });
    return JSON.parse((await stream.finalResponse()).output[0].arguments);
  },
  async anthropic(fetch, listener) {
    const stream = new Anthropic({ apiKey: 'unused', fetch }).messages.stream({
      model: 'm',
      max_tokens: 9,
      messages,
      tools: [{ name: 'save', input_schema: schema }],
    });
    if (listener) stream.on('inputJson', listener);
    return (await stream.finalMessage()).content[0].input;
  },
};

export default async function benchStreams() {
  const { advance, decode, exchange, loadFormats, Playback } = await import(await bundle());
  const formatById = Object.fromEntries((await loadFormats()).map((format) => [format.id, format]));

  /** The loop's own Reply and Normalise steps, over live mode's transport. */
  async function live(id, fetch, onEvents) {
    const setup = { format: formatById[id] };
    const { framing } = setup.format.stream;
    const send = (_request, { onText }) =>
      exchange(fetch, { signal: new AbortController().signal, timeoutMs: 60_000, framing, onText });
    const reply = await advance(setup, [{ kind: 'request', round: 1, request: { path: '', body: {} } }], {
      send,
      onEvents,
    });
    return (await advance(setup, [reply], {})).calls[0].args;
  }

  function liveShowingEachEvent(fetch) {
    let playback;
    let shown = 0;
    return live('anthropic', fetch, (events) => {
      playback ??= new Playback(formatById.anthropic, events);
      while (shown < events.length) playback.frameAt(++shown);
    });
  }

  async function race(id, bytes, contenders, rounds) {
    const args = makeArguments(bytes);
    const fetch = replaying(Buffer.from(STREAMS[id](args)));
    const timed = contenders.map((contender) => async () => {
      const start = performance.now();
      const result = await contender(fetch);
      const elapsed = performance.now() - start;
      deepStrictEqual(result, args);
      return elapsed;
    });
    return (await interleave(timed, rounds)).map(median);
  }

  const rows = [];
  for (const id of Object.keys(STREAMS)) {
    for (const [size, bytes, rounds] of [
      ['100 KB', 1e5, 15],
      ['1 MB', 1e6, 7],
    ]) {
      const pasted = async (fetch) => (await decode(await (await fetch()).text())).items[0].calls[0].args;
      const [sdk, ours, decoded] = await race(id, bytes, [SDKS[id], (fetch) => live(id, fetch), pasted], rounds);
      rows.push([
        formatById[id].name,
        size,
        ms(sdk),
        `${ms(ours)} (${times(sdk / ours)})`,
        `${ms(decoded)} (${times(sdk / decoded)})`,
      ]);
    }
  }
  printTable(
    'Stream bytes to the final call',
    ['Format', 'Arguments', 'Official SDK', 'Live reader', '`decode()`'],
    rows,
  );

  const [large] = await race('anthropic', 1e6, [liveShowingEachEvent], 3);
  const [sdk, ours] = await race(
    'anthropic',
    1e5,
    [(fetch) => SDKS.anthropic(fetch, () => undefined), liveShowingEachEvent],
    1,
  );
  printTable(
    'With the growing arguments shown after every event',
    ['SDK with `inputJson`, 100 KB', 'Ours, 100 KB', 'Ours, 1 MB'],
    [[ms(sdk), `${ms(ours)} (${times(sdk / ours)})`, ms(large)]],
  );
}
