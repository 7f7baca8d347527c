import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { unusedDefinitions } from '../../src/core/schema/unused';
import { applyTextEdits } from '../../src/core/text/apply-edits';
import { define } from '../../src/views/define/define';
import { withSource } from '../../src/views/define/describe';
import { fixAll } from '../../src/views/define/fix-all';
import { arrange, toolList } from '../../src/views/define/tool-list';
import { groupChanges, groupProblems } from '../../src/views/problem-groups';
import { createWorkspace } from '../../src/workspace/workspace';
import { defineTools, laneJson } from '../support/core';

const text = { type: 'string' };
const tool = (name, params = {}, rest = {}) => ({ name, description: 'Does it.', params, ...rest });
const ref = (name) => ({ $ref: `#/$defs/${name}` });
const verdicts = ({ reports }) => Object.values(reports).map(({ verdict }) => verdict.text);
const fixture = (name) => readFileSync(`tests/fixtures/${name}.json`, 'utf8');

function choosing(tools, choice) {
  const { setup, lanes } = createWorkspace({ setup: { tools, switches: { strict: true } } });
  return define({ ...setup, lanes, wholeRequest: false, choice });
}

describe('a chosen tool', () => {
  const list = JSON.stringify([tool('a'), tool('map', { x: { type: 'object' } }), tool('a', { second: text })]);

  it('is alone in every lane, with its own verdict', async () => {
    const definition = await choosing(list, { name: 'a', index: 2 });
    expect(laneJson(definition, 'chat').function.parameters.required).toEqual(['second']);
    expect(laneJson(definition, 'anthropic').input_schema.properties).toEqual({ second: text });
    expect(verdicts(await choosing(list, { name: 'a', index: 0 }))).toEqual(['Valid', 'Valid', 'Valid']);
    expect(verdicts(await choosing(list, { name: 'map', index: 1 }))).toEqual(['1 error', '1 error', '1 error']);
  });

  it.each([
    ['moved', { name: 'map', index: 0 }, 1],
    ['renamed', { name: 'ma', index: 1, caret: list.indexOf('map') }, 1],
    ['deleted', { name: 'gone', index: 1 }, undefined],
  ])('is followed when it is %s', async (_, choice, index) =>
    expect((await choosing(list, choice)).chosen).toBe(index),
  );
});

it('filters and sorts the list', async () => {
  const { rows } = toolList(
    await defineTools([
      tool('get_b'),
      tool('put', { x: { type: 'object' } }),
      tool('get_a', { a: text, b: text, c: text }),
    ]),
  );
  const names = (filter, order) => arrange(rows, filter, order).map(({ name }) => name);
  expect(names('GET', { by: 'source' })).toEqual(['get_b', 'get_a']);
  expect(names('', { by: 'name' })).toEqual(['get_a', 'get_b', 'put']);
  expect(names('', { by: 'tokens' })).toEqual(['get_a', 'put', 'get_b']);
  expect(names('', { by: 'verdict', lane: 'chat' })).toEqual(['put', 'get_b', 'get_a']);
});

it('judges the rest of a list with a malformed entry, calls nothing Valid, and does not send it', async () => {
  const list = JSON.stringify([tool('a'), null, tool('tree', { x: { $ref: '#' } })]);
  expect(verdicts(await defineTools(list))).toEqual(['Partly read', 'Partly read', '1 error']);
  expect((await withSource(list, () => 'sent')).broken.message).toContain('left out');
});

it('puts `tool_choice` before the tools', async () => {
  const definition = await defineTools([tool('a'), tool('b')], { purpose: 'forced' });
  expect(Object.keys(laneJson(definition, 'chat'))).toEqual(['tool_choice', 'tools']);
});

it('gives after an edit what a first reading gives', async () => {
  const before = [tool('a', { n: { type: 'integer', minimum: 1 } }), tool('b', { x: { type: 'array' } })];
  const after = [tool('new'), { ...before[0], description: 'Does it in many more words.' }, before[1]];
  const fresh = await defineTools(after, { strict: 'auto' });
  await defineTools([tool('other')]);
  await defineTools(before, { strict: false });
  expect(await defineTools(after, { strict: 'auto' })).toEqual(fresh);
});

describe('definitions that are never used', () => {
  it('are found through chains and cycles, and not guessed at past an anchor', () => {
    const $defs = { a: ref('b'), b: text, c: ref('d'), d: ref('c') };
    expect(unusedDefinitions({ properties: { x: ref('a') }, $defs }).map(([, name]) => name)).toEqual(['c', 'd']);
    expect(unusedDefinitions({ properties: { x: { $ref: '#anchor' } }, $defs })).toEqual([]);
  });

  it('are weighed, and removed so that JSON stays JSON', async () => {
    const property = fc.asyncProperty(
      fc.subarray(['a', 'b', 'c', 'd'], { maxLength: 3 }),
      fc.constantFrom(0, 2),
      async (used, indent) => {
        const params = Object.fromEntries(used.map((name) => [name, ref(name)]));
        const source = JSON.stringify(
          [tool('t', params, { $defs: { a: text, b: text, c: text, d: text } })],
          null,
          indent,
        );
        const { problems, reports } = await defineTools(source, { strict: false });
        const fixed = applyTextEdits(source, problems[0].textFix.edits);
        expect(Object.keys(JSON.parse(fixed)[0].$defs ?? {})).toEqual(used);
        const [{ tokens, deadTokens }] = reports.anthropic.tools;
        expect((await defineTools(fixed, { strict: false })).reports.anthropic.tools[0].tokens).toBe(
          tokens - deadTokens,
        );
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });

  it('are not removed from a variable that other tools share', async () => {
    const { problems } = await defineTools(`const defs = { a: { type: "string" } };
      const tools = [{ name: "x", params: {}, $defs: defs }, { name: "y", params: { a: { $ref: "#/$defs/a" } }, $defs: defs }];`);
    expect(problems).toMatchObject([{ id: 'unused-definitions', textFix: undefined }]);
  });
});

describe('a great many problems and notes', () => {
  it('come to a few causes', async () => {
    const { problems } = await defineTools(fixture('many-problems'));
    expect(problems.length).toBeGreaterThan(60);
    expect(groupProblems(problems).length).toBeLessThan(8);
    const { changes } = (await defineTools(fixture('many-notes'))).lanes.chat;
    expect(groupChanges(changes).flat()).toHaveLength(changes.length);
    expect(groupChanges(changes).length).toBeLessThan(8);
  });

  it('are all fixed in one step', async () => {
    const start = await defineTools(fixture('many-problems'));
    const fixed = await fixAll(start, start.problems, defineTools);
    expect(JSON.parse(fixed).result.tools).toHaveLength(start.tools.length);
    expect((await defineTools(fixed)).problems).toEqual([]);
  });

  it('are fixed for one cause only, when that is asked', async () => {
    const start = await defineTools([tool('a.b', { n: { type: 'int' }, m: { type: 'int' } })]);
    const types = start.problems.filter(({ id }) => id.endsWith('malformed'));
    expect(JSON.parse(await fixAll(start, types, defineTools))).toEqual([
      tool('a.b', { n: { type: 'integer' }, m: { type: 'integer' } }),
    ]);
  });
});
