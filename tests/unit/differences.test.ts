import { expect, it } from 'vitest';
import { loadFormats } from '../../src/core/formats';
import { differences } from '../../src/views/differences';

const table = differences(await loadFormats());
const row = (name) =>
  table.find(({ topic }) => topic === name).cells.map((cell) => (cell.startsWith('{') ? JSON.parse(cell) : cell));

it('shows only what a setting adds, however deep it stands', () => {
  expect(row('At least one call')).toEqual([
    { tool_choice: 'required' },
    { tool_choice: 'required' },
    { tool_choice: { type: 'any' } },
    { toolConfig: { functionCallingConfig: { mode: 'ANY' } } },
    { toolConfig: { toolChoice: { any: {} } } },
  ]);
});

it('says where a format has no such setting', () => {
  const lacking = (name) => row(name).map((cell) => typeof cell === 'string');
  expect(lacking('No calls')).toEqual([false, false, false, false, true]);
  expect(lacking('One call at most')).toEqual([false, false, false, true, true]);
  expect(lacking('Strict mode')).not.toContain(true);
});

it('takes the strict rows from what each codec writes', () => {
  expect(row('An optional key, strict').map(({ required }) => required)).toEqual([['a'], ['a'], [], [], []]);
  expect(row('A numeric bound, strict').map(({ properties }) => properties.a.minimum)).toEqual([
    1,
    1,
    undefined,
    1,
    undefined,
  ]);
});

it('has no empty cell', () => {
  expect(table.flatMap(({ cells }) => cells).filter((cell) => ['', '{}', 'null'].includes(cell))).toEqual([]);
});
