import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { correctRequest, fixKey } from '../../src/core/check/fixes';
import { checkRequest } from '../../src/core/check/request';
import { loadFormats } from '../../src/core/formats';

const formatById = Object.fromEntries((await loadFormats()).map((format) => [format.id, format]));

const text = (words) => ({ type: 'text', text: words });
const chatCall = (id) => ({ id, type: 'function', function: { name: 'f', arguments: '{}' } });
const toolUse = (id) => ({ type: 'tool_use', id, name: 'f', input: {} });
const toolResult = (id, content) => ({ type: 'tool_result', tool_use_id: id, content });
const functionResponse = (id, response) => ({ functionResponse: { id, name: 'f', response } });
const resultBlock = (toolUseId, block) => ({ toolResult: { toolUseId, content: [block] } });
const said = (role) => (_, words) => [{ role, content: words }];
const ANY_FORMAT = [said('user'), said('assistant'), said('system'), () => [{ role: 'user', content: [] }]];

/** For each format, its settings and the ways to make entries of a history from some ids and a text. */
const HISTORIES = {
  chat: [
    { model: 'gpt-5.2' },
    (ids) => [{ role: 'assistant', tool_calls: ids.map(chatCall) }],
    (ids, words) => [{ role: 'assistant', content: words, tool_calls: ids.map(chatCall) }],
    ([id], words) => [{ role: 'tool', tool_call_id: id, content: words }],
    ([id], words) => [{ role: 'tool', tool_call_id: id, content: [{ row: words }] }],
    (_, words) => [{ role: 'user', content: [{ type: 'input_text', text: words }] }],
  ],
  responses: [
    { model: 'gpt-5.2' },
    (ids) => ids.map((id) => ({ type: 'function_call', call_id: id, name: 'f', arguments: '{}' })),
    ([id], words) => [{ type: 'function_call_output', call_id: id, output: words }],
    ([id], words) => [{ type: 'function_call_output', call_id: id, output: { row: words } }],
    (_, words) => [{ role: 'user', content: [text(words)] }],
  ],
  anthropic: [
    { model: 'claude-sonnet-5-6', max_tokens: 9 },
    (ids) => [{ role: 'assistant', content: [text(''), ...ids.map(toolUse)] }],
    (ids, words) => [{ role: 'assistant', content: [text(words), ...ids.map(toolUse)] }],
    (ids, words) => [{ role: 'user', content: ids.map((id, index) => toolResult(id, `${words}${index}`)) }],
    ([id], words) => [{ role: 'user', content: [text(`${words}0`), toolResult(id, `${words}1`)] }],
    (_, words) => [{ role: 'system', content: [], output_config: { effort: words } }],
  ],
  gemini: [
    { model: 'gemini-3.8-flash' },
    (ids) => [{ role: 'model', parts: ids.map((id) => ({ functionCall: { id, name: 'f', args: {} } })) }],
    (ids, words) => [{ role: 'model', parts: [{ text: words }, ...ids.map(() => ({ functionCall: { name: 'f' } }))] }],
    (ids, words) => [
      { role: 'user', parts: ids.map((id, index) => functionResponse(id, { row: `${words}${index}` })) },
    ],
    (_, words) => [{ role: 'user', parts: [functionResponse(undefined, words)] }],
    (_, words) => [{ role: 'user', parts: [{ text: words }] }],
    (_, words) => [{ role: 'assistant', parts: [{ text: words }] }],
  ],
  bedrock: [
    { modelId: 'us.amazon.nova-2-lite-v1:0' },
    (ids) => [
      { role: 'assistant', content: ids.map((toolUseId) => ({ toolUse: { toolUseId, name: 'f', input: '{}' } })) },
    ],
    (ids, words) => [{ role: 'user', content: ids.map((id, index) => resultBlock(id, { text: `${words}${index}` })) }],
    ([id], words) => [
      { role: 'user', content: [{ text: `${words}0` }, resultBlock(id, { json: { row: `${words}1` } })] },
    ],
  ],
};

async function withEveryFix(id, history) {
  const format = formatById[id];
  const body = { ...HISTORIES[id][0], [format.request.places.history]: history };
  const before = await checkRequest(format, body);
  const corrected = await correctRequest(format, body, {}, before.map(fixKey));
  return { ...corrected, before, history: corrected.body[format.request.places.history] };
}

const realTexts = (value) => new Set(JSON.stringify(value).match(/real\d+x\d?/g));

it.each(Object.keys(HISTORIES))(
  'a corrected %s request has no new problem, and loses no text or result',
  async (id) => {
    const ids = fc.array(fc.constantFrom('a', 'b', 'c:1', 'x'.repeat(70)), { minLength: 1, maxLength: 2 });
    const entries = fc.array(fc.tuple(fc.constantFrom(...ANY_FORMAT, ...HISTORIES[id].slice(1)), ids), {
      maxLength: 8,
    });
    let corrections = 0;
    await fc.assert(
      fc.asyncProperty(entries, async (makers) => {
        const given = makers.flatMap(([make, own], index) => make(own, `real${index}x`));
        const { before, body, applied } = await withEveryFix(id, given);
        const after = await checkRequest(formatById[id], body);
        const amount = (problems, rule) => problems.filter((problem) => problem.id === rule).length;
        for (const { id: rule } of after) expect(amount(after, rule), rule).toBeLessThanOrEqual(amount(before, rule));
        expect(realTexts(body)).toEqual(realTexts(given));
        corrections += Math.min(applied.length, 1);
      }),
      { seed: 12, numRuns: 400 },
    );
    expect(corrections).toBeGreaterThan(200);
  },
);

describe('a fix', () => {
  const ask = { role: 'user', content: 'hi' };
  const calling = { role: 'assistant', content: [toolUse('a')] };
  const answering = (...content) => ({ role: 'user', content });

  it('keeps an orphaned result as text', async () => {
    const { history, remaining } = await withEveryFix('anthropic', [answering(toolResult('a', '7.9'))]);
    expect(history).toEqual([answering(text('The result of an earlier tool call (a):'), text('7.9'))]);
    expect(remaining).toEqual([]);
  });

  it('joins two results of one call, and does not call them a failure if one worked', async () => {
    const results = answering({ ...toolResult('a', 'Interrupted'), is_error: true }, toolResult('a', '7.9'));
    const { history } = await withEveryFix('anthropic', [ask, calling, results]);
    expect(history[2]).toEqual(answering(toolResult('a', [text('Interrupted'), text('7.9')])));
  });

  it('moves a late result, and leaves no empty message', async () => {
    const result = answering(toolResult('a', '7.9'));
    const { history } = await withEveryFix('anthropic', [ask, calling, ask, result]);
    expect(history).toEqual([ask, calling, result, ask]);
  });

  it('drops a turn that was appended for each call, and keeps each result', async () => {
    const turn = { role: 'assistant', tool_calls: ['a', 'b'].map(chatCall) };
    const [a, b] = ['a', 'b'].map((id) => ({ role: 'tool', tool_call_id: id, content: id }));
    expect((await withEveryFix('chat', [ask, turn, a, turn, b])).history).toEqual([ask, turn, a, b]);
  });

  it('is not made if it adds a problem, while the others are', async () => {
    const prefill = [{ role: 'assistant', content: 'Hello' }, answering()];
    const { history, remaining } = await withEveryFix('anthropic', [answering(text(''), text('hi')), ...prefill]);
    expect(history).toEqual([answering(text('hi')), ...prefill]);
    expect(remaining).toMatchObject([{ id: 'anthropic/message-empty', message: expect.stringContaining('not made') }]);
  });

  it('is not made if it loses a text', async () => {
    const fix = { label: 'Remove it', edits: [{ op: 'remove', path: ['messages', 0] }], certain: true };
    const rule = { id: 'careless', cause: 'role-order', check: () => [{ path: ['messages', 0], message: 'No.', fix }] };
    const format = { ...formatById.chat, loadRules: async () => [rule] };
    expect((await correctRequest(format, { messages: [ask] }, {})).body).toEqual({ messages: [ask] });
  });
});
