import { expect, it } from 'vitest';
import { compareItems } from '../../src/core/decode/compare-items';
import { examine } from '../../src/core/decode/decode';
import { calls, log, request, result, says, tool, user } from '../support/logs';

async function compared(before, after) {
  const { items } = await examine(log(before, after));
  return compareItems(items[0], items[1]);
}

const messages = async (before, after) => (await compared(before, after)).differences.map(({ message }) => message);
const turns = [user('Go'), calls('c'), result('c', 'There are 3 in stock.')];

it('a request that only adds turns has no difference, however its text is written', async () => {
  const longer = [{ content: [{ type: 'text', text: 'Go' }], role: 'user' }, ...turns.slice(1), says('Three.')];
  expect(await compared(request(turns), request(longer))).toEqual({
    differences: [],
    sharedTurns: 3,
    removedTurns: 0,
    addedTurns: 1,
  });
});

it('settings are compared key by key, and only the model breaks the cache for certain', async () => {
  const before = request(turns, { temperature: 1, metadata: { a: 1, b: 2 }, stop: null });
  const after = request(turns, { tool_choice: 'none', metadata: { b: 2, a: 3 } });
  expect(await messages(before, after)).toEqual([
    '`temperature` was removed.',
    '`metadata.a` changed from `1` to `3`.',
    '`tool_choice` was added, as `"none"`.',
  ]);
  expect((await compared(before, after)).cacheBreak).toBeUndefined();
  expect((await compared(before, { ...after, model: 'gpt-5.4' })).cacheBreak.subject).toBe('model');
});

it('tools are compared by name and by order', async () => {
  const before = request(turns, { tools: ['a', 'b', 'c', 'd'].map((name) => tool(name)) });
  const after = request(turns, { tools: [tool('c'), tool('d', 'Does more.'), tool('b'), tool('e')] });
  expect(await messages(before, after)).toEqual([
    'The tool `a` was removed.',
    'The description of `d` changed.',
    'The tool `e` was added.',
    'The order of the tools changed: `b` moved.',
  ]);
});

it('a schema whose keys moved breaks the cache', async () => {
  const { type, properties } = tool('get').function.parameters;
  const moved = { type: 'function', function: { ...tool('get').function, parameters: { properties, type } } };
  expect((await compared(request(turns), request(turns, { tools: [moved] }))).cacheBreak.message).toContain(
    'another order',
  );
});

it('the first turn that differs has its changed words marked', async () => {
  const { cacheBreak } = await compared(request(turns), request(turns.with(2, result('c', 'There are 4 in stock.'))));
  expect(cacheBreak).toMatchObject({ kind: 'changed', after: ['messages', 2] });
  expect(cacheBreak.words.filter(({ kind }) => kind !== 'same')).toEqual([
    { kind: 'removed', text: '3' },
    { kind: 'added', text: '4' },
  ]);
});

it('a turn that was removed or put in is not called changed', async () => {
  expect(await messages(request(turns), request(turns.slice(1)))).toEqual(["A user's turn was removed."]);
  expect(await messages(request(turns), request([user('Hi'), ...turns]))).toEqual([
    "A user's turn was put in among the earlier turns.",
  ]);
});

it('requests in two formats are compared by meaning', async () => {
  const { name, description, parameters } = tool('get').function;
  const other = {
    model: 'gpt-5.2',
    instructions: 'Be brief.',
    tools: [{ type: 'function', name, description, parameters }],
    input: [
      user('Go'),
      { type: 'function_call', call_id: 'c', name, arguments: '{ "n": 1 }' },
      { type: 'function_call_output', call_id: 'c', output: 'There are 3 in stock.' },
    ],
  };
  expect(await messages(request([{ role: 'system', content: 'Be kind.' }, ...turns]), other)).toEqual([
    'The system prompt changed.',
  ]);
});
