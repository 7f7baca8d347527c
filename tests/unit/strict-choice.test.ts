import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ORDER_STATUS } from '../../src/workspace/examples';
import { createWorkspace, openSaved } from '../../src/workspace/workspace';
import example from '../fixtures/first-example.json';
import { defineTools, laneJson, loopFor } from '../support/core';

const AUTO = { strict: 'auto' };
const text = { type: 'string' };
const tool = (name, params, rest) => ({ name, description: 'Does it.', params, ...rest });
const tools = (length, params = {}) => Array.from({ length }, (_, n) => tool(`t${n}`, params));
const strictIn = (definition, format) => laneJson(definition, format).map(({ strict }) => strict === true);
const amount = (flags) => flags.filter(Boolean).length;

describe('strict where it can be', () => {
  it('is the setting of new work, while version 1 keeps its own', () => {
    expect(createWorkspace({ setup: ORDER_STATUS }).setup.switches.strict).toBe('auto');
    expect(openSaved(1, {}, 'link').setup.switches.strict).toBe(true);
    expect(openSaved(1, { setup: { switches: { strict: false } } }, 'link').setup.switches.strict).toBe(false);
  });

  it('gives the first example unchanged', async () => {
    const definition = await defineTools(example.tool, AUTO);
    for (const [format, wire] of Object.entries(example.wire)) expect(laneJson(definition, format)).toEqual(wire);
  });

  it('decides for each tool in each lane, in Define and in Run', async () => {
    const list = [tool('a', { x: text }), tool('map', { x: { type: 'object' } }), tool('tree', { x: { $ref: '#' } })];
    const definition = await defineTools(list, AUTO);
    expect(definition.problems).toEqual([]);
    expect(strictIn(definition, 'responses')).toEqual([true, false, true]);
    expect(strictIn(definition, 'anthropic')).toEqual([true, false, false]);
    const { opening } = await loopFor('anthropic', { tools: JSON.stringify(list) });
    expect(opening.body.tools).toEqual(laneJson(definition, 'anthropic'));
  });

  it.each([
    ['tools', tools(30), 20],
    ['optional keys', tools(10, { a: text, b: text, c: text, d: text, e: text }), 4],
    ['unions', tools(19, { a: { type: ['string', 'null'] } }), 16],
  ])('keeps within the limit on %s', async (_, list, allowed) => {
    const definition = await defineTools(list, AUTO);
    expect(definition.problems).toEqual([]);
    expect(amount(strictIn(definition, 'anthropic'))).toBe(allowed);
    expect(amount(strictIn(definition, 'responses'))).toBe(list.length);
  });

  it('spends the limits first on a tool with its own `strict`, and on the forced one', async () => {
    const list = [...tools(30), tool('own', {}, { strict: true })];
    const { tools: sent } = laneJson(
      await defineTools(list, { ...AUTO, purpose: 'forced', chosen: 't29' }),
      'anthropic',
    );
    expect(sent.filter(({ strict }) => strict).map(({ name }) => name)).toEqual([
      ...tools(18).map(({ name }) => name),
      't29',
      'own',
    ]);
  });

  it('never brings a problem that strict off does not have', async () => {
    const schema = fc.constantFrom(
      text,
      {},
      true,
      { type: 'object' },
      { type: 'array' },
      { $ref: '#' },
      { type: ['string', 'null'] },
    );
    const list = fc.array(fc.dictionary(fc.constantFrom('a', 'b', 'c'), schema), {
      minLength: 2,
      maxLength: 40,
      size: 'max',
    });
    const property = fc.asyncProperty(list, async (all) => {
      const given = all.map((params, n) => tool(`t${n}`, params));
      const kinds = async (strict) =>
        (await defineTools(given, { strict })).problems.map(({ id, severity, path }) => `${severity} ${id} ${path[0]}`);
      expect(await kinds(false)).toEqual(expect.arrayContaining(await kinds('auto')));
    });
    await fc.assert(property, { seed: 1, numRuns: 20 });
  });
});

it('advises turning strict off only where an answer has that switch', async () => {
  const { problems } = await defineTools(tool('a', { x: { type: 'object' } }), { purpose: 'structured' });
  const advises = (format) =>
    problems
      .find(({ refusals }) => refusals.some((each) => each.format === format))
      .message.includes('turn strict off');
  expect([advises('chat'), advises('anthropic')]).toEqual([true, false]);
});
