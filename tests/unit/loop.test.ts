import { describe, expect, it } from 'vitest';
import { CANCEL_ORDERS } from '../../src/workspace/examples';
import example from '../fixtures/first-example.json';
import { runLane } from '../support/core';
import { FORMATS } from '../support/formats';
import { openRun } from '../support/run';

const withoutIds = (value) => JSON.parse(JSON.stringify(value).replace(/"(call|toolu)_(?!id")\w+"/g, '"$1"'));
const edited = (value) => ({ text: JSON.stringify(value), edited: true });
const outcomesOf = (lane) => lane.of('run').map(({ outcomes }) => outcomes);

describe.each(FORMATS)('the loop in $name', (format) => {
  const { id } = format;

  it.each([false, true])('takes the first example to its answer (streamed: %s)', async (stream) => {
    const { steps, last } = await runLane(id, { stream });
    expect(steps.map(({ kind }) => kind).join()).toBe(
      'request,reply,normalise,validate,run,result,request,reply,normalise,answer',
    );
    expect(withoutIds(steps[2].calls.map(({ part, args }) => ({ id: part.id, name: part.name, args })))).toEqual(
      withoutIds(example.calls[id]),
    );
    expect(withoutIds(steps[5].appended.at(-1))).toEqual(withoutIds(example.results[id]));
    expect(last.text).toContain('shipped');
  });

  it('makes parallel calls that depend on the first round, with the default applied', async () => {
    const [[listed], cancelled] = outcomesOf(await runLane(id, CANCEL_ORDERS));
    expect(listed.logs).toEqual(['limit is 5']);
    expect(cancelled.map(({ result }) => result)).toEqual(
      ['B-02', 'C-31'].map((orderId) => ({ orderId, status: 'cancelled' })),
    );
  });

  it('obeys the parallel switch and the tool choice', async () => {
    const namesUnder = async (switches) =>
      outcomesOf(await runLane(id, { ...CANCEL_ORDERS, switches })).map((round) =>
        round.map(({ name }) => name).join(),
      );
    expect(await namesUnder({ parallel: false })).toEqual(['get_user_orders', 'cancel_order', 'cancel_order']);
    expect(await namesUnder({ choice: 'none' })).toEqual([]);
    expect((await namesUnder({ choice: 'tool', chosen: 'cancel_order' }))[0]).toBe('cancel_order');
    expect(outcomesOf(await runLane(id, { scenario: 'no-call', switches: { choice: 'required' } }))).toHaveLength(1);
  });

  it.each(['structured', 'forced'])('ends with data when the definition is a %s answer', async (purpose) => {
    const { last } = await runLane(id, { tools: JSON.stringify(example.answer), switches: { purpose } });
    expect(last).toMatchObject({
      ending: 'answered',
      errors: [],
      value: { status: expect.any(String), eta_days: expect.any(Number) },
    });
  });

  it.each([
    ['one-call', 'answered', [['result']]],
    ['parallel', 'answered', [['result', 'result']]],
    ['chain', 'answered', [['result'], ['result']]],
    ['no-call', 'answered', []],
    ['structured', 'answered', []],
    ['invalid', 'answered', [['error'], ['result']]],
    ['unknown-tool', 'answered', [['error'], ['result']]],
    ['reasoning', 'answered', [['result']]],
    ['cut-off', 'halted', []],
    ['refusal', 'halted', []],
    ['endless', 'limit', Array(5).fill(['result'])],
  ])('plays %s', async (scenario, ending, rounds) => {
    for (const stream of [false, true]) {
      const lane = await runLane(id, { scenario, stream });
      expect(lane.last.ending).toBe(ending);
      expect(outcomesOf(lane).map((round) => round.map(({ error }) => (error ? 'error' : 'result')))).toEqual(rounds);
    }
  });

  it.each(['rate-limit', 'dropped'])('runs nothing after %s, and recovers on a retry', async (scenario) => {
    const { run, lane, host } = await openRun({ setup: { scenario, stream: true }, lanes: [id] });
    await run.next();
    expect(lane(id).last).toMatchObject({ kind: 'reply', failure: { retry: true } });
    expect(host.handled).toEqual([]);
    await run.toEnd();
    expect(lane(id).last.ending).toBe('answered');
  });

  it("gets the provider's 400 for a deleted result", async () => {
    const { last } = await runLane(
      id,
      { scenario: 'parallel' },
      { 4: (steps) => edited([{ id: steps[3].checks[0].call.part.id, result: 1 }]) },
    );
    const wording = {
      chat: 'must be followed by tool messages',
      responses: 'No tool output found',
      anthropic: 'ids were found without',
    };
    expect(last.exchange).toMatchObject({ status: 400, text: expect.stringContaining(wording[id]) });
    expect(last.failure.retry).toBe(false);
  });

  it('still enforces a constraint that moved into the description, and coerces nothing', async () => {
    const tools = JSON.stringify({
      name: 'f',
      params: { n: { type: 'integer', maximum: 3 }, link: { type: 'string', format: 'uri' } },
      required: ['n', 'link'],
    });
    for (const args of [
      { n: 9, link: 'https://a.test' },
      { n: 1, link: 'no link' },
      { n: '1', link: 'https://a.test' },
    ]) {
      const { body } = format.reply.write({
        id: '1',
        model: 'm',
        stop: 'calls',
        parts: [{ type: 'call', style: 'function', id: 'c', name: 'f', argsText: JSON.stringify(args), at: [] }],
      });
      expect(outcomesOf(await runLane(id, { tools }, { 1: edited(body) }))[0][0].error).toContain('must');
    }
  });

  it('prefills a result where there is no handler, and takes a follow-up', async () => {
    const lane = await runLane(id, { handlers: '' }, { 10: { followUp: 'And B-02?' } });
    expect(outcomesOf(lane).flat()).toMatchObject(
      ['A-17', 'B-02'].map((order) => ({ prefilled: true, result: { received: { order_id: order } } })),
    );
  });
});

describe('reasoning', () => {
  const tampered = (id, change) =>
    runLane(
      id,
      { scenario: 'reasoning' },
      {
        6: ([, , , , , { request, appended }]) =>
          edited({
            ...request.body,
            [id === 'responses' ? 'input' : 'messages']: [
              ...(request.body.input ?? request.body.messages),
              ...change(appended),
            ],
          }),
      },
    );

  it('is refused when dropped or changed', async () => {
    expect((await tampered('responses', ([, ...rest]) => rest)).last.exchange.text).toContain(
      "without its required 'reasoning' item",
    );
    const reworded = (entries) => JSON.parse(JSON.stringify(entries).replace('I need', 'I want'));
    expect((await tampered('anthropic', reworded)).last.exchange.text).toContain('Invalid `signature`');
  });
});

describe('stop signals of Messages', () => {
  const reply = (stop) =>
    edited({
      type: 'message',
      role: 'assistant',
      stop_reason: stop,
      content: [{ type: 'server_tool_use', id: 's', name: 'web_search', input: {} }],
    });

  it('resumes a paused turn, and keeps a discarded one out of the history', async () => {
    const rolesAfter = async (stop) =>
      (await runLane('anthropic', {}, { 1: reply(stop) })).steps[6].request.body.messages.map(({ role }) => role);
    expect(await rolesAfter('pause_turn')).toEqual(['user', 'assistant']);
    expect(await rolesAfter('schema_enforcement_failed')).toEqual(['user']);
  });
});

it.each([
  ['What is 12 plus 30?', { a: 12, b: 30 }],
  ['Log in "ann" with password "hunter2"', { name: 'ann', password: 'hunter2' }],
  ['Show page 2 with a limit of 50', { limit: 50, page: 2 }],
])('the mock takes each argument from its own place in %s', async (message, args) => {
  const params = Object.fromEntries(Object.entries(args).map(([key, value]) => [key, { type: typeof value }]));
  const tools = JSON.stringify({ name: 'f', params, required: Object.keys(args) });
  const lane = await runLane('chat', { tools, message });
  expect(lane.of('normalise')[0].calls.map((call) => call.args)).toEqual([args]);
});
