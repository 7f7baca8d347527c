import Anthropic from '@anthropic-ai/sdk';
import { getResponse } from 'msw';
import OpenAI from 'openai';
import { describe, expect, it } from 'vitest';
import { mockHandlers } from '../../src/mock/handlers';
import { respond } from '../../src/mock/respond';
import { SCENARIOS } from '../../src/mock/scenarios';
import { CANCEL_ORDERS } from '../../src/workspace/examples';
import { loopFor, runLane, validate } from '../support/core';
import { FORMATS } from '../support/formats';

const BASE = 'http://localhost/mock';
const handlers = mockHandlers(BASE, (request) => respond(request, validate), 0);
const options = { apiKey: 'unused', fetch: (url, init) => getResponse(handlers, new Request(url, init)) };
const openai = (id, scenario) => new OpenAI({ ...options, baseURL: `${BASE}/${scenario}/${id}/v1` });

/** Each format's loop in the official SDK's own terms, using none of our codecs. */
const SDKS = {
  chat: {
    create: (scenario, body) => openai('chat', scenario).chat.completions.create(body),
    stream: (scenario, body) => openai('chat', scenario).chat.completions.stream(body).finalChatCompletion(),
    calls: ({ choices }) =>
      (choices[0].message.tool_calls ?? []).map(({ id, function: f }) => ({
        id,
        name: f.name,
        args: JSON.parse(f.arguments),
      })),
    text: ({ choices }) => choices[0].message.content ?? '',
    append: (body, reply, results) =>
      body.messages.push(
        reply.choices[0].message,
        ...results.map(([id, content]) => ({ role: 'tool', tool_call_id: id, content })),
      ),
  },
  responses: {
    create: (scenario, body) => openai('responses', scenario).responses.create(body),
    stream: (scenario, body) => openai('responses', scenario).responses.stream(body).finalResponse(),
    calls: ({ output }) =>
      output
        .filter(({ type }) => type === 'function_call')
        .map((item) => ({ id: item.call_id, name: item.name, args: JSON.parse(item.arguments) })),
    text: ({ output }) => output.flatMap(({ content = [] }) => content.map(({ text }) => text)).join(''),
    append: (body, reply, results) =>
      body.input.push(
        ...reply.output,
        ...results.map(([id, output]) => ({ type: 'function_call_output', call_id: id, output })),
      ),
  },
  anthropic: {
    create: (scenario, body) =>
      new Anthropic({ ...options, baseURL: `${BASE}/${scenario}/anthropic` }).messages.create(body),
    stream: (scenario, body) =>
      new Anthropic({ ...options, baseURL: `${BASE}/${scenario}/anthropic` }).messages.stream(body).finalMessage(),
    calls: ({ content }) =>
      content.filter(({ type }) => type === 'tool_use').map(({ id, name, input }) => ({ id, name, args: input })),
    text: ({ content }) => content.map(({ text = '' }) => text).join(''),
    append: (body, { content }, results) =>
      body.messages.push(
        { role: 'assistant', content },
        {
          role: 'user',
          content: results.map(([id, text]) => ({ type: 'tool_result', tool_use_id: id, content: text })),
        },
      ),
  },
};

const ENDS_WELL = Object.keys(SCENARIOS).filter((scenario) => !['cut-off', 'dropped', 'rate-limit'].includes(scenario));

describe.each(FORMATS)('the official SDK for $name', ({ id }) => {
  const sdk = SDKS[id];

  it('completes two rounds of calls against the mock', async () => {
    const { body } = (await loopFor(id, CANCEL_ORDERS)).opening;
    const results = { get_user_orders: '[{"orderId":"Z-9","status":"pending"}]', cancel_order: '{"refund":12}' };
    const made = [];
    let reply = await sdk.create('auto', body);
    for (; sdk.calls(reply).length > 0; reply = await sdk.create('auto', body)) {
      made.push(...sdk.calls(reply));
      sdk.append(
        body,
        reply,
        sdk.calls(reply).map((call) => [call.id, results[call.name]]),
      );
    }
    expect(made).toMatchObject([{ args: { userId: 'u-42' } }, { args: { orderId: 'Z-9' } }]);
    expect(sdk.text(reply)).toContain('refund 12');
  });

  it.each(ENDS_WELL)('reads every stream of %s as we do', async (scenario) => {
    const rounds = (await runLane(id, { ...CANCEL_ORDERS, scenario, stream: true })).of('normalise');
    expect(rounds.length).toBeGreaterThan(0);
    for (const { request, calls } of rounds) {
      expect(sdk.calls(await sdk.stream(scenario, request.body))).toEqual(
        calls.map(({ part, args }) => ({ id: part.id, name: part.name, args })),
      );
    }
  });

  it('gets through the 429 by its own retry, and rejects the stream that dies', async () => {
    const { body } = (await loopFor(id)).opening;
    expect(sdk.calls(await sdk.create('rate-limit', body))).toHaveLength(1);
    await expect(sdk.stream('dropped', body).then(sdk.calls)).rejects.toThrow();
  });
});
