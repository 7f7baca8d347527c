import { describe, expect, it } from 'vitest';
import { correctRequest } from '../../src/core/check/fixes';
import { recogniseServer } from '../../src/core/check/servers/table';
import { examine } from '../../src/core/decode/decode';
import { errorView } from '../../src/views/decode/error';

const json = JSON.stringify;
const user = { role: 'user', content: 'Hello' };
const tool = (name, fields = {}) => ({
  type: 'function',
  function: { name, parameters: { type: 'object', properties: {} }, ...fields },
});
const withProperty = (name, schema) => tool(name, { parameters: { type: 'object', properties: { bed: schema } } });
const exchange = ({ id = 'abcdefgh1', args = '{}', ...fields } = {}) => [
  user,
  { role: 'assistant', tool_calls: [{ id, type: 'function', function: { name: 'a', arguments: args } }], ...fields },
  { role: 'tool', tool_call_id: id, content: 'ok' },
];
const request = (fields) => json({ model: 'open-model', messages: exchange(), tools: [tool('a')], ...fields });
const errorOf = ({ items }) => items.find(({ kind }) => kind === 'error');

describe('an error beside its request', () => {
  const body = request({ tools: [tool('a'), withProperty('water', { type: 'array' })] });

  it.each([
    ["Invalid 'tools[1].function.name': string too long.", 'the tool `water`', 'tools[1].function.name'],
    ['tools.1.custom.input_schema: JSON schema is invalid.', 'the tool `water`', 'tools[1]'],
    ["Value at 'tools.2.member.name' failed to satisfy constraint: invalid tool name", 'the tool `water`', 'tools[1]'],
    ["Tool 1 function has invalid 'parameters' schema: [] is not of type 'object'", 'the tool `water`', 'tools[1]'],
    [
      "Invalid schema for function 'water': In context=('properties', 'bed'), array schema missing items.",
      'the tool `water`',
      'tools[1].function.parameters.properties.bed',
    ],
    [
      "not a valid json schema, details: <At path 'properties.bed': type is not defined>",
      'the tool `water`',
      'tools[1].function.parameters.properties.bed',
    ],
    ["tool result's tool id(abcdefgh1) not found", 'the result for `abcdefgh1`', 'messages[2]'],
    [
      'Missing `reasoning_content` field in the assistant message at message index 1.',
      'a turn of the assistant',
      'messages[1]',
    ],
  ])('points where "%s" says, in either order', async (message, name, path) => {
    for (const paste of [`${body}\nError: 400 ${message}`, `Error: 400 ${message}\n\n${body}`]) {
      expect(errorView(errorOf(await examine(paste)))).toMatchObject({ place: { name, path }, next: undefined });
    }
  });

  it('points nowhere when the request has no such place', async () => {
    expect(
      errorOf(await examine(`${body}\nError: 400 Invalid 'tools[9].function.name': string too long.`)).place,
    ).toBeUndefined();
  });

  it('asks for the request only when it is absent, and says that later turns fail', async () => {
    expect(errorView(errorOf(await examine('No tool output found for function call call_9.')))).toMatchObject({
      next: expect.stringContaining('Paste the request'),
      outlook: expect.stringMatching(/every later turn.*will not help/),
      wayOut: expect.stringContaining('new conversation'),
    });
  });

  it('turns only the warning that it is about into an error with a certain fix', async () => {
    const paste = request({ messages: [...exchange({ reasoning_content: 'Hm.' }), user] });
    const severities = ({ problems }) => Object.fromEntries(problems.map(({ id, severity }) => [id, severity]));
    expect(severities(await examine(paste, { server: 'mistral' }))).toMatchObject({ 'mistral/role-order': 'warning' });

    const error = { object: 'error', message: "Unexpected role 'user' after role 'tool'", code: '3230' };
    const examined = await examine(`${paste}\n${json(error)}`);
    expect(severities(examined)).toMatchObject({
      'mistral/role-order': 'error',
      'mistral/reasoning-refused': 'warning',
    });
    const [{ format, body: pasted, options }] = examined.items;
    const corrected = await correctRequest(format, pasted, options);
    expect(corrected.body.messages.map(({ role }) => role)).toEqual(['user', 'assistant', 'tool', 'assistant', 'user']);
  });
});

describe('a server', () => {
  it.each([
    [{ url: 'https://api.groq.com/openai/v1/chat/completions' }, 'groq', false],
    [{ url: 'http://localhost:8000/v1/chat/completions' }, 'vllm', true],
    [{ url: 'http://localhost:8000/v1/chat/completions', error: 'Jinja Exception: no' }, 'llama-cpp', false],
    [{ error: 'litellm.BadRequestError: GroqException - no' }, 'groq', false],
    [{ ids: 'call_function_p4x9d2_1' }, 'minimax', true],
    [{ url: 'https://api.groq.com/', chosen: 'ollama' }, 'ollama', false],
  ])('is known from %o', (clues, id, isGuess) => expect(recogniseServer(clues)).toEqual({ id, isGuess }));

  it('is not known from a name that is not in the table', () =>
    expect(recogniseServer({ chosen: 'constructor', url: 'https://example.com/v1' })).toBeUndefined());

  it.each([
    ['azure/field-refused', 'warning', { tools: [tool('a', { description: 'x'.repeat(1025) })] }],
    ['google/role-order', 'warning', { messages: exchange().slice(1) }],
    ['deepseek/reasoning-missing', 'warning', {}],
    ['deepseek/output-format-refused', 'warning', { response_format: { type: 'json_schema' } }],
    ['mistral/call-id-shape', 'warning', { messages: exchange({ id: 'call_1' }) }],
    ['mistral/role-order', 'error', { messages: [user, { role: 'assistant', content: 'Hi' }] }],
    ['groq/feature-conflict', 'warning', { response_format: { type: 'json_object' } }],
    ['cerebras/schema-not-strict', 'warning', { tools: [tool('a'), tool('b', { strict: true })] }],
    ['xai/content-empty', 'warning', {}],
    ['xai/too-many-tools', 'warning', { tools: Array.from({ length: 201 }, (_, index) => tool(`t${index}`)) }],
    ['moonshot/schema-keyword-refused', 'warning', { tools: [withProperty('a', { type: 'string', anyOf: [{}] })] }],
    ['moonshot/tool-name-refused', 'warning', { tools: [tool('1a')] }],
    ['minimax/schema-incomplete', 'warning', { tools: [tool('a', { parameters: undefined })] }],
    ['zai/role-order', 'warning', { messages: exchange().slice(1) }],
    ['sglang/history-arguments-invalid', 'error', { messages: exchange({ args: '[1]' }) }],
    ['vllm/tools-missing', 'error', { tools: [] }],
    ['llama-cpp/schema-keyword-refused', 'warning', { tools: [withProperty('a', { pattern: '^\\d$' })] }],
    ['llama-cpp/role-order', 'warning', { messages: [user, { role: 'system', content: 'Hi' }, user] }],
    ['lm-studio/tool-choice-refused', 'warning', { tool_choice: { type: 'function', function: { name: 'a' } } }],
  ])('has the rule %s as a %s', async (id, severity, fields) => {
    const { problems } = await examine(request(fields), { server: id.split('/')[0] });
    expect(problems).toContainEqual(expect.objectContaining({ id, severity }));
  });

  it.each(['mistral', 'groq', 'cerebras', 'vllm', 'sglang', 'llama-cpp', 'ollama', 'minimax', 'zai', 'google'])(
    '%s finds nothing in a plain exchange',
    async (server) => expect((await examine(request({}), { server })).problems).toEqual([]),
  );
});
