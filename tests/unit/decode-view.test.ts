import { describe, expect, it } from 'vitest';
import { decode } from '../../src/core';
import { compareView } from '../../src/views/decode/compare';
import { excerptAround } from '../../src/views/decode/excerpt';
import { handOver } from '../../src/views/decode/hand-over';
import { linesOf } from '../../src/views/decode/lines';
import { reportOf } from '../../src/views/decode/report';
import { batchOf, searchRows, wholeValue } from '../../src/views/decode/row-text';
import { sampleRun } from '../../src/views/decode/sample-run';
import { sourceAround } from '../../src/views/decode/source';
import { withStoredTurns } from '../../src/views/decode/stored-turns';
import { toolUse } from '../../src/views/decode/tool-use';
import { resultsToKeep } from '../../src/views/decode/typed-results';
import { shown } from '../support/decode';

const json = JSON.stringify;
const user = (content) => ({ role: 'user', content });
const call = (id, name = 'f', args = { id }) => ({ id, type: 'function', function: { name, arguments: json(args) } });
const calls = (...made) => ({ role: 'assistant', content: null, tool_calls: made });
const result = (id, content = 'ok') => ({ role: 'tool', tool_call_id: id, content });
const request = (messages, rest = {}) => json({ model: 'gpt-5.2', messages, ...rest });
const reply = (message, finish_reason = 'tool_calls', usage = undefined) =>
  json({ object: 'chat.completion', choices: [{ index: 0, message, finish_reason }], usage });
const steps = (from, to) =>
  Array.from({ length: to - from }, (_, n) => [calls(call(`c${from + n}`)), result(`c${from + n}`)]).flat();
const badges = (rows) => rows.map((row) => [row.label, ...row.badges.map(({ tone, text }) => `${tone}: ${text}`)]);
const NO_FILTER = { problemsOnly: false, unfolded: new Set() };
const LONG = request([user('go'), ...steps(0, 20), calls(call('call_lost')), user('and?'), ...steps(20, 40)]);

describe('the conversation', () => {
  it('keeps a late result where it stands, and is green nowhere', async () => {
    const { rows } = await shown(request([user('hi'), calls(call('a')), user('well?'), result('a')]));
    expect(rows.map(({ label, turn }) => `${turn} ${label}`)).toEqual(['0 User', '1 Call', '2 User', '3 Result']);
    expect(rows[3].badges[0].text).toBe('Late result');
    expect(rows.flatMap((row) => row.badges).map(({ tone }) => tone)).not.toContain('fine');
  });

  it('marks only the one of two calls that has the problem', async () => {
    const { rows, overview } = await shown(request([user('hi'), calls(call('a'), call('b')), result('b')]));
    expect(badges(rows)).toEqual([['User'], ['Call', 'error: No result'], ['Call'], ['Result']]);
    expect(overview).toMatchObject({ isLong: false, bars: [] });
  });

  it('folds what has nothing wrong, and opens it on request', async () => {
    const { rows } = await shown(LONG);
    const folds = linesOf(rows, NO_FILTER).filter(({ fold }) => fold);
    expect(folds.map(({ fold }) => fold)).toEqual(['37 turns with nothing wrong', '35 turns with nothing wrong']);
    expect(linesOf(rows, { ...NO_FILTER, unfolded: new Set(folds.map(({ row }) => row)) })).toHaveLength(83);
    expect(linesOf(rows, { ...NO_FILTER, problemsOnly: true })).toEqual([{ row: 41 }]);
  });

  it('folds nothing when there is no problem to lead to', async () => {
    expect(linesOf((await shown(request([user('go'), ...steps(0, 40)]))).rows, NO_FILTER)).toHaveLength(81);
  });

  it('searches and opens whole values, though the page gets only their start', async () => {
    const value = { filler: 'x'.repeat(1000), city: 'Oban' };
    const { rows } = await shown(request([user('hi'), calls(call('a')), result('a', json(value))]));
    expect(batchOf(rows, 0)[2].text).not.toContain('Oban');
    expect(searchRows(rows, 'oBAN')).toEqual([2]);
    expect(wholeValue(rows[2])).toBe(json(value, null, 2));
  });

  it('groups problems by cause', async () => {
    const { summary } = await shown(request([user('hi'), calls(call('a'), call('b'), call('c')), user('well?')]));
    expect(summary.groups).toMatchObject([{ total: 3, first: { turn: 1 } }]);
  });
});

describe('the sample run', () => {
  it('has a bar for each request, its repeats folded, and each tool counted', async () => {
    const { paste, overview, rows } = await shown(sampleRun());
    expect(overview.bars.map(({ input }) => input)).toEqual(Array.from({ length: 14 }, (_, n) => 1100 + 64 * n));
    expect(overview.bars.findIndex(({ tone }) => tone)).toBe(8);
    expect(linesOf(rows, NO_FILTER).map(({ fold }) => fold)).toContain('The same call and result, 4 more times');
    expect(Object.fromEntries(toolUse(paste, 0, rows).map((use) => [use.name, use.calls]))).toEqual({
      list_orders: 1,
      get_order: 7,
      get_customer: 5,
      refund: 0,
    });
  });
});

describe('two requests', () => {
  const asked = (system, more = []) => request([{ role: 'system', content: system }, user('hi'), ...more]);

  it('open in Compare, at the break in the cache', async () => {
    const { paste, summary } = await shown(`${asked('It is 09:14.')}\n${asked('It is 09:15.')}`);
    expect(summary.opening.tab).toBe('compare');
    expect(compareView(paste, summary.opening.item)).toMatchObject({
      cache: { isBroken: true },
      differences: [{ area: 'system', breaksCache: true }],
    });
  });

  it('are not blamed for a miss when the second only adds turns', async () => {
    const usage = { prompt_tokens: 2000, completion_tokens: 5, prompt_tokens_details: { cached_tokens: 0 } };
    const log = [asked('Be brief.'), reply(calls(call('c0'))), asked('Be brief.', steps(0, 1))];
    const { paste, summary } = await shown([...log, reply(calls(call('c1')), 'tool_calls', usage)].join('\n'));
    expect(summary.opening.tab).toBe('conversation');
    expect(compareView(paste, 3)).toMatchObject({
      cache: { isBroken: false },
      after: { usage: '2,000 tokens in (0 cached), 5 out' },
    });
  });
});

it.each([
  ['before', (sent, error) => `${error}\n${sent}`],
  ['after', (sent, error) => `${sent}\n${error}`],
])('shows an error %s its request together with it', async (_, join) => {
  const error = json({ error: { message: 'No tool output found for function call call_lost.' } });
  const { summary, detail } = await shown(join(LONG, error));
  expect(summary.subjects).toHaveLength(1);
  expect(detail).toMatchObject({ kind: 'request', error: { turn: 41 }, lanes: { chat: {} } });
});

it("names a framework's history, gives no provider's verdict, and carries it on", async () => {
  const made = { type: 'tool-call', toolCallId: 'a', toolName: 'f', input: { n: 1 } };
  const { paste, overview, detail } = await shown(
    json([user('hi'), { role: 'assistant', content: [made] }, user('so?')]),
  );
  expect(overview).toMatchObject({ title: expect.stringContaining('AI SDK'), verdict: { text: '1 error' } });
  expect(detail.printRequest).toContain('`');
  expect(JSON.parse(detail.lanes.anthropic.json).messages[1].content).toMatchObject([{ id: 'a', input: { n: 1 } }]);
  expect(detail.lanes.anthropic.remarks).not.toContain('Nothing was lost or changed.');
  const { tools, history } = await handOver(paste.examined.items, 0, { lanes: ['chat'] });
  expect(tools).toContain('"name": "f"');
  expect(JSON.parse(history.text).messages[1].tool_calls[0].id).toBe('a');
});

it('carries on a request whose earlier turns are with the server, with those turns', async () => {
  const made = { type: 'function_call', call_id: 'a', name: 'f', arguments: '{}' };
  const output = { type: 'function_call_output', call_id: 'a', output: 'ok' };
  const log = [
    { model: 'gpt-5.2', input: 'hi' },
    { id: 'resp_1', object: 'response', status: 'completed', output: [made] },
    { model: 'gpt-5.2', previous_response_id: 'resp_1', input: [output] },
  ];
  const { paste } = await shown(log.map((body) => json(body)).join('\n'));
  const { history } = await handOver(withStoredTurns(paste, 2), 2, { mode: 'act', accepted: [] });
  expect(JSON.parse(history.text).input).toMatchObject([user('hi'), made, output]);
});

describe('the lanes', () => {
  it('show a correction as a diff', async () => {
    const { detail } = await shown(request([user('hi')], { model: 'gpt-6-luna', max_tokens: 9 }));
    expect(detail.lanes.chat.diff.filter(({ kind }) => kind === 'added' || kind === 'removed')).toEqual([
      { kind: 'removed', text: '  "max_tokens": 9' },
      { kind: 'added', text: '  "max_completion_tokens": 9' },
    ]);
  });

  it('give way to a sentence where there is nothing to append', async () => {
    const { detail } = await shown(reply(calls(call('a')), 'length'));
    expect(detail).toMatchObject({ lanes: undefined, calls: [], hasNothingToAppend: true });
  });

  it('translate for the model that was picked', async () => {
    const { detail } = await shown(request([user('hi')]), { models: { anthropic: 'claude-sonnet-5-6' } });
    expect(JSON.parse(detail.lanes.anthropic.json).model).toBe('claude-sonnet-5-6');
  });

  it('say that nothing was lost only when that is so', async () => {
    const remarks = async (rest) => (await shown(request([user('hi')], rest))).detail.lanes.responses.remarks;
    expect(await remarks({ store: true })).toEqual(['Nothing was lost or changed.']);
    expect(await remarks({})).toEqual([]);
    expect(await remarks({ store: true, logit_bias: { 7: 1 } })).toEqual([]);
  });
});

describe('a typed result', () => {
  const [booking, refund] = ['book', 'refund'].map((name) => reply(calls(call('call_0', name))));
  const appended = async (paste, results) =>
    JSON.parse((await shown(paste, { results })).detail.lanes.chat.json)[1].content;

  it('answers its own call, and no other', async () => {
    const [{ key, tool }] = (await shown(booking)).detail.calls;
    const typed = { [key]: { text: 'booked', isError: false, tool } };
    expect(await appended(`\n${booking}`, resultsToKeep(typed, [], booking))).toBe('booked');
    expect(await appended(refund, typed)).toBe('{"ok":true}');
    expect(resultsToKeep(typed, [], refund)).toEqual({});
  });

  it('opens from a version 1 link, and is tied to its call by the first edit', async () => {
    const saved = { 0: { text: 'booked', isError: false } };
    expect(await appended(booking, saved)).toBe('booked');
    const kept = resultsToKeep(saved, (await shown(booking)).detail.calls, `book ${refund}`);
    expect([await appended(booking, kept), await appended(refund, kept)]).toEqual(['booked', '{"ok":true}']);
  });
});

describe('one problem of a long paste', () => {
  const ids = async (text) => (await decode(text)).problems.map(({ id }) => id);

  it('is shared as a few turns that have that problem and no other', async () => {
    const { paste } = await shown(LONG);
    const excerpt = excerptAround(paste, paste.examined.problems[0]);
    expect(excerpt.about).toBe('It holds turns 40–45 of 83.');
    expect(await ids(excerpt.paste)).toEqual(await ids(LONG));
  });

  it('is shared with the last reply as a reply, since its call is not due a result yet', async () => {
    const sent = request([user('go'), ...steps(0, 9), calls(call('c')), result('c', '[object Object]')]);
    const { paste } = await shown(`${sent}\n${reply(calls(call('last')))}`);
    expect(await ids(excerptAround(paste, paste.examined.problems[0]).paste)).toEqual(['run/result-unserialised']);
  });

  it('is shared as two short requests if it is a break in the cache', async () => {
    const sent = (description, count) =>
      request([user('go'), ...steps(0, count)], {
        tools: [{ type: 'function', function: { name: 'f', description } }],
      });
    const { paste } = await shown(`${sent('Old.', 30)}\n${sent('New.', 31)}`);
    const excerpt = excerptAround(paste, paste.examined.problems[0]).paste;
    expect(excerpt).not.toContain('c29');
    expect(await ids(excerpt)).toEqual(['run/cache-break']);
  });

  it('is shown with its neighbours, laid out for reading', async () => {
    const { paste, summary } = await shown(LONG);
    const { json: text, path } = sourceAround(paste, summary.groups[0].first);
    expect(JSON.parse(text)).toEqual([result('c19'), calls(call('call_lost')), user('and?')]);
    expect(path).toEqual([1, 'tool_calls', 0]);
  });

  it('is reported with its lines and its fix', async () => {
    const text = json(JSON.parse(LONG), null, 1);
    const { cause, lines, fix } = await reportOf(text);
    expect(cause).toContain('call_lost');
    expect(fix).toBe('Add an error result');
    expect(lines.text).toContain('"id": "call_lost"');
    expect(
      text
        .split('\n')
        .slice(lines.first - 1)
        .join('\n')
        .startsWith(lines.text),
    ).toBe(true);
  });
});

it('stops suspecting that reasoning was dropped once the server has replied', async () => {
  const sent = JSON.stringify({
    model: 'gpt-6-luna',
    input: [
      { role: 'user', content: 'Hi' },
      { type: 'function_call', id: 'fc_1', call_id: 'call_1', name: 'find', arguments: '{}' },
      { type: 'function_call_output', call_id: 'call_1', output: 'Found.' },
    ],
  });
  const output = [{ type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'Done.' }] }];
  const answer = JSON.stringify({ object: 'response', status: 'completed', output });
  const ids = async (text) => (await shown(text)).paste.examined.problems.map(({ id }) => id);
  expect(await ids(sent)).toEqual(['responses/reasoning-dropped']);
  expect(await ids(`${sent}\n${answer}`)).toEqual([]);
});
