import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { PathMap, reversed } from '../../src/core/json/path';
import { applyTextEdits } from '../../src/core/text/apply-edits';
import { Listing } from '../../src/core/text/listing';
import example from '../fixtures/first-example.json';
import { defineTools, laneJson } from '../support/core';
import { FORMATS } from '../support/formats';

const IDS = FORMATS.map(({ id }) => id);
const schema = { type: 'object', properties: { city: { type: 'string' } }, required: ['city'] };
const fields = { name: 'weather', description: 'Gets it.' };
const EXPECTED = { ...fields, input_schema: { ...schema, additionalProperties: false }, strict: true };
const chatTool = { type: 'function', function: { ...fields, parameters: schema } };
const json = JSON.stringify(chatTool);

describe.each(IDS)('the first example in %s', (id) => {
  it('gives the tool', async () => expect(laneJson(await defineTools(example.tool), id)).toEqual(example.wire[id]));

  it('gives structured output', async () =>
    expect(laneJson(await defineTools(example.answer, { purpose: 'structured' }), id)).toEqual(
      example.structuredOutput[id],
    ));

  it('gives the forced tool', async () =>
    expect(laneJson(await defineTools(example.answer, { purpose: 'forced' }), id)).toMatchObject(
      example.forcedTool[id],
    ));
});

describe('the same tool, however it is written', () => {
  it.each(
    Object.entries({
      chat: chatTool,
      responses: { type: 'function', ...fields, parameters: schema },
      anthropic: { ...fields, input_schema: schema },
      'legacy functions': { model: 'x', messages: [], functions: [{ ...fields, parameters: schema }] },
      'a whole request': { model: 'x', messages: [{ role: 'user', content: 'hi' }], tools: [chatTool] },
      MCP: { jsonrpc: '2.0', id: 1, result: { tools: [{ ...fields, inputSchema: schema }] } },
      Gemini: {
        tools: [
          {
            functionDeclarations: [
              { ...fields, parameters: { ...schema, type: 'OBJECT', properties: { city: { type: 'STRING' } } } },
            ],
          },
        ],
      },
      TypeScript: `import { T } from 'x';\n// const old = [{ name: 'old', params: {} }];\nconst schema = ${JSON.stringify(schema)} as const;\nconst tools: T[] = [{ name: 'weather', description: 'Gets ' + \`it.\`, parameters: schema, },];\nexport default tools;`,
      Python: `import os\nweather = {'name': 'weather',  # mine\n 'description': ("Gets " "it."), 'input_schema': ${JSON.stringify(schema)}, 'cache_control': None}\ntools = [weather]`,
      'a Python call': `client.chat.completions.create(model=MODEL, messages=messages, tools=[${json}])`,
      YAML: stringify([chatTool]),
      'YAML with JSON under a key': `name: weather\ndescription: Gets it.\nparameters:\n  ${JSON.stringify(schema)}`,
      'YAML in prose': `My tool:\n\n\`\`\`yaml\n${stringify(chatTool)}\`\`\`\n\nWhy does it fail?`,
      "an MCP server's handler": `server.setRequestHandler(List, async () => ({ tools: [${json}] }));`,
      'beside a manifest': `const pkg = { name: "server", version: "1", description: "Mine" };\nconst tool = ${json};`,
      'with awkward code': `const ABOUT="Gets it.";\nconst tool = { name: "weather", description: ABOUT, parameters: ${JSON.stringify(schema)},\n  execute: async (q): Promise<Record<string, unknown>> => q.replace(/['"]/g, ""), // it's fine\n};`,
      'a continued Python line': `tool = {"name": "weather", "description": "Gets " \\\n  "it.", "parameters": ${JSON.stringify(schema)}}`,
      'Gemini with a built-in': [
        { function_declarations: [{ ...fields, parameters_json_schema: schema }] },
        { google_search: {} },
      ],
      'a fence with a BOM and CRLF': `\ufeffHere:\r\n\`\`\`json\r\n${json}\r\n\`\`\`\r\n`,
      'smart quotes': json.replace(/"([^"]*)"/g, '“$1”'),
      curl: `curl https://api.openai.com/v1/chat/completions -d '{"messages":[],"tools":[${json}]}'`,
    }),
  )('%s', async (_, tools) => expect([laneJson(await defineTools(tools), 'anthropic')].flat()).toEqual([EXPECTED]));

  it('names a bare schema after its title, and says how it read the text', async () => {
    const definition = await defineTools({ title: 'City Query', ...schema });
    expect(laneJson(definition, 'anthropic').name).toBe('City_Query');
    expect(definition.readAs).toBe('bare JSON Schema, in JSON');
  });
});

it('reads every fence, whatever its language', async () => {
  const { tools } = await defineTools(`\`\`\`json\n${json}\n\`\`\`\n\`\`\`yaml\nname: b\nparams: {}\n\`\`\``);
  expect(tools.map(({ name }) => name)).toEqual(['weather', 'b']);
});

it('warns of a key that plain JSON has twice', async () => {
  const { problems } = await defineTools('{"name": "a", "params": {"x": {"type": "string"}, "x": {"type": "number"}}}');
  expect(problems).toMatchObject([{ message: expect.stringContaining('twice') }]);
});

it("reads Python's long escape and Gemini's spellings", async () => {
  const definition = await defineTools(
    String.raw`{'name': 'a', 'description': '\U0001F600', 'parameters': {'type': 'OBJECT', 'properties': {'n': {'any_of': [{'type': 'INTEGER', 'enum': ['7']}]}}}}`,
  );
  expect(laneJson(definition, 'anthropic')).toMatchObject({
    description: '😀',
    input_schema: { properties: { n: { anyOf: [{ type: 'integer', enum: [7] }] } } },
  });
});

describe('broken text', () => {
  it.each([
    ['{ name: "a" description: "b", params: {} }', 'description'],
    ['{ name: "a", params: { x: { type: string } } }', 'string'],
    ['{ name: "a, params: {} }', '"a, params'],
    ['{ name: "a", params: {} }, required: ["x"] }', '}, required'],
    ['{ name: "a", description: ("b",), params: {} }', 'description'],
    ['{ name: "a", strict: "false", params: {} }', 'strict'],
    ['{ name: "a", params: {}, parameters: {} }', 'parameters'],
  ])('%s points at its place', async (text, at) => {
    const { broken } = await defineTools(text);
    expect(text.slice(broken.span.start, broken.span.start + at.length)).toBe(at);
  });
});

describe('switches', () => {
  it('spells strict off out only for Responses', async () => {
    const definition = await defineTools(example.tool, { strict: false });
    expect(laneJson(definition, 'responses').strict).toBe(false);
    expect(laneJson(definition, 'chat').function).not.toHaveProperty('strict');
    expect(laneJson(definition, 'anthropic')).not.toHaveProperty('strict');
  });

  it('writes the choice and the parallel switch', async () => {
    const definition = await defineTools(example.tool, { choice: 'required', parallel: false }, true);
    expect(laneJson(definition, 'chat')).toMatchObject({
      tool_choice: 'required',
      parallel_tool_calls: false,
      reasoning_effort: 'none',
    });
    expect(laneJson(definition, 'responses')).toMatchObject({ tool_choice: 'required', store: false });
    expect(laneJson(definition, 'anthropic').tool_choice).toEqual({ type: 'any', disable_parallel_tool_use: true });
  });

  it('keeps a built-in tool in its own format only', async () => {
    const definition = await defineTools([chatTool, { type: 'web_search_20250305', name: 'web_search' }]);
    expect(IDS.map((id) => laneJson(definition, id).length)).toEqual([1, 1, 2]);
    expect(IDS.map((id) => definition.reports[id].tools[1].verdict)).toEqual(['absent', 'absent', 'fine']);
    expect(definition.lanes.chat.changes.at(-1)).toMatchObject({
      kind: 'lost',
      message: expect.stringContaining('web_search'),
    });
  });
});

describe('one-click fixes', () => {
  it.each([
    [
      '{\n  // keep me\n  name: "a.b", // and me\n  params: {},\n}',
      '{\n  // keep me\n  name: "a_b", // and me\n  params: {},\n}',
    ],
    [
      "{'name': 'a',  # mine\n 'params': {'m': {'type': 'object'}}}",
      "{'name': 'a',  # mine\n 'strict': False,\n 'params': {'m': {'type': 'object'}}}",
    ],
    [
      '- name: a # mine\n  params:\n    m:\n      type: object\n',
      '- name: a # mine\n  strict: false\n  params:\n    m:\n      type: object\n',
    ],
    [
      '{ name: "a", params: { "x[]": { type: "string" } }, required: ["x[]"] }',
      '{ name: "a", params: { "x": { type: "string" } }, required: ["x"] }',
    ],
    [
      '{ name: "a", params: { n: { type: "int" } }, required: ["n"] }',
      '{ name: "a", params: { n: { type: "integer" } }, required: ["n"] }',
    ],
    [
      'tool = {"name": "a", "params": {"m": {"type": "object"}}}',
      'tool = {"name": "a", "strict": False, "params": {"m": {"type": "object"}}}',
    ],
    ['{ name: "a", params: { n: { type: "int" } } }', '{ name: "a", params: { n: { type: "integer" } } }'],
  ])('mends %s in its own style', async (before, after) => {
    const { problems } = await defineTools(before);
    expect(applyTextEdits(before, problems[0].textFix.edits)).toBe(after);
    expect((await defineTools(after)).problems).toEqual([]);
  });
});

it('links a place in the source to its place in each lane, and back', async () => {
  const { lanes } = await defineTools({
    name: 'a',
    parameters: { type: 'object', properties: { p: { $ref: '#/definitions/P' } }, definitions: { P: schema } },
  });
  const source = ['parameters', 'definitions', 'P', 'properties', 'city'];
  for (const { json: text, links } of Object.values(lanes)) {
    const listing = new Listing(text);
    const { first } = listing.rangeOf(new PathMap(links).follow(source));
    expect(listing.lines[first].trim()).toBe('"city": {');
    expect(new PathMap(reversed(links)).follow(listing.pathAt(first))).toEqual(source);
  }
});

describe('limits', () => {
  it('refuses a YAML alias explosion', async () => {
    const levels = Array.from({ length: 30 }, (_, n) => `l${n + 1}: &l${n + 1} [*l${n}, *l${n}, *l${n}]`);
    expect((await defineTools(`name: a\nl0: &l0 x\n${levels.join('\n')}`)).broken.message).toContain('aliases');
  });

  it('refuses a variable explosion', async () => {
    const levels = Array.from({ length: 60 }, (_, n) => `v${n + 1} = [v${n}, v${n}]`);
    expect((await defineTools(`v0 = [1]\n${levels.join('\n')}`)).broken.message).toContain('expand');
  });

  it('refuses a $ref explosion', async () => {
    const ref = (n) => ({ $ref: `#/$defs/d${n}` });
    const $defs = Object.fromEntries(
      Array.from({ length: 40 }, (_, n) => [
        `d${n}`,
        n === 39 ? { type: 'string' } : { allOf: [ref(n + 1), ref(n + 1)] },
      ]),
    );
    expect((await defineTools({ name: 'a', params: { x: ref(0) }, $defs })).broken.message).toContain('expands');
  });

  it('keeps a key named __proto__ as a key', async () => {
    const definition = await defineTools(
      '{ name: "a", params: { "__proto__": { type: "string" }, constructor: { type: "string" } } }',
    );
    expect(Object.keys(laneJson(definition, 'responses').parameters.properties)).toEqual(['__proto__', 'constructor']);
    expect({}.type).toBeUndefined();
  });
});
