import { describe, expect, it, vi } from 'vitest';
import { loadFormats } from '../../src/core/formats';
import { textOf } from '../../src/core/model/conversation';
import { SCENARIOS } from '../../src/mock/scenarios';
import { CANCEL_ORDERS } from '../../src/workspace/examples';
import { loopFor, runLane } from '../support/core';
import { mockFetch, SDKS } from '../support/sdks';

vi.stubGlobal('fetch', mockFetch);
vi.stubEnv('AWS_CONFIG_FILE', '/dev/null');
vi.stubEnv('AWS_SHARED_CREDENTIALS_FILE', '/dev/null');
vi.stubEnv('AWS_EC2_METADATA_DISABLED', 'true');

const ENDS_WELL = Object.keys(SCENARIOS).filter((scenario) => !['cut-off', 'dropped', 'rate-limit'].includes(scenario));

describe.each(await loadFormats())('the official SDK for $name', ({ id, defaultModel: model }) => {
  const sdk = SDKS[id];

  it.each(['create', 'stream'])('completes two rounds of calls against the mock, by %s', async (method) => {
    const { body } = (await loopFor(id, CANCEL_ORDERS)).opening;
    const results = { get_user_orders: '[{"orderId":"Z-9","status":"pending"}]', cancel_order: '{"refund":12}' };
    const ask = () => sdk[method]('auto', body, model);
    const made = [];
    let reply = await ask();
    for (; sdk.calls(reply).length > 0; reply = await ask()) {
      made.push(...sdk.calls(reply));
      sdk.append(
        body,
        reply,
        sdk.calls(reply).map((call) => [call.id, results[call.name], call.name]),
      );
    }
    expect(made).toMatchObject([{ args: { userId: 'u-42' } }, { args: { orderId: 'Z-9' } }]);
    expect(sdk.text(reply)).toContain('refund 12');
  });

  it.each(ENDS_WELL)('reads the calls, text and stop signal in every stream of %s as we do', async (scenario) => {
    const rounds = (await runLane(id, { ...CANCEL_ORDERS, scenario, stream: true })).of('normalise');
    expect(rounds.length).toBeGreaterThan(0);
    for (const { request, reply, calls } of rounds) {
      const theirs = await sdk.stream(scenario, request.body, model);
      expect(reply.signal).toBeTruthy();
      expect({ calls: sdk.calls(theirs), text: sdk.text(theirs), signal: sdk.signal(theirs) }).toEqual({
        calls: calls.map(({ part, args }) => ({ id: part.id, name: part.name, args })),
        text: textOf(reply.parts),
        signal: reply.signal,
      });
      expect(calls.length + textOf(reply.parts).length > 0 || scenario === 'refusal').toBe(true);
    }
  });

  it('rejects the stream that dies', async () => {
    const { body } = (await loopFor(id)).opening;
    await expect(sdk.stream('dropped', body, model).then(sdk.calls)).rejects.toThrow();
  });
});

// Only these SDKs number their attempts in a header, which is how the mock knows a retry.
it.each(['chat', 'responses', 'anthropic'])('the SDK for %s gets through the 429 by its own retry', async (id) => {
  const { body } = (await loopFor(id)).opening;
  expect(SDKS[id].calls(await SDKS[id].create('rate-limit', body))).toHaveLength(1);
});
