import { describe, expect, it } from 'vitest';
import { explainError } from '../../src/core/check/explain-error';
import { correctRequest } from '../../src/core/check/fixes';
import { checkRequest } from '../../src/core/check/request';
import { MODEL_TABLE_DATE } from '../../src/core/formats/models';
import { validate } from '../support/core';
import { formatById, FORMATS } from '../support/formats';

const closed = (properties = {}, rest = {}) => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
  ...rest,
});
const many = (length, make) => Array.from({ length }, (_, index) => make(index));
const user = { role: 'user', content: 'hi' };
const TEXT = { type: 'string' };

const fn = (parameters, rest = {}) => ({ type: 'function', function: { name: 'f', parameters, ...rest } });
const strictFn = (property) => ({ tools: [fn(closed({ p: property }, { $defs: { D: TEXT } }), { strict: true })] });
const calling = (id = 'c', args = '{}', name = 'f') => ({
  role: 'assistant',
  tool_calls: [{ id, type: 'function', function: { name, arguments: args } }],
});
const answering = (id = 'c', content = 'ok') => ({ role: 'tool', tool_call_id: id, content });

const item = (rest = {}) => ({ type: 'function_call', call_id: 'c', name: 'f', arguments: '{}', ...rest });
const output = (rest = {}) => ({ type: 'function_call_output', call_id: 'c', output: 'ok', ...rest });

const tool = (schema = closed(), rest = {}) => ({ name: 'f', input_schema: schema, ...rest });
const strictTool = (property) => ({ tools: [tool(closed({ p: property }), { strict: true })] });
const use = (rest = {}) => ({
  role: 'assistant',
  content: [{ type: 'tool_use', id: 'c', name: 'f', input: {}, ...rest }],
});
const result = (rest = {}) => ({
  role: 'user',
  content: [{ type: 'tool_result', tool_use_id: 'c', content: 'ok', ...rest }],
});
const keys = (length, schema) => Object.fromEntries(many(length, (index) => [`k${index}`, schema]));

/** For each rule, the least that breaks it and no other. */
const BREACHES = {
  chat: {
    'chat/tool-shape': { tools: [{ type: 'function', name: 'f', parameters: closed() }] },
    'openai/tools-list': { tools: fn(closed()) },
    'openai/call-name': { messages: [calling('c', '{}', 'a.b'), answering()] },
    'chat/output-shape': { response_format: { type: 'json_schema', name: 'a', schema: closed() } },
    'chat/message-shape': { messages: [user, [user, user]] },
    'chat/tool-fields': { tools: [{ ...fn(closed()), strict: true }] },
    'chat/tool-count': { tools: many(129, (index) => fn(closed(), { name: `f${index}` })) },
    'chat/choice-without-tools': { parallel_tool_calls: false },
    'chat/choice-shape': { tools: [fn()], tool_choice: { type: 'function', name: 'f' } },
    'chat/call-unanswered': { messages: [calling(), user, answering()] },
    'chat/result-orphaned': { messages: [answering()] },
    'chat/result-repeated': { messages: [calling(), answering(), answering()] },
    'chat/calls-empty': { messages: [{ role: 'assistant', tool_calls: [] }] },
    'chat/id-length': { messages: [calling('x'.repeat(41)), answering('x'.repeat(41))] },
    'chat/result-image': { messages: [calling(), answering('c', [{ type: 'image_url', image_url: { url: 'u' } }])] },
    'chat/result-content': { messages: [calling(), answering('c', [{ row: 1 }])] },
    'chat/content-null': { messages: [calling(), answering('c', null)] },
    'chat/call-type': {
      messages: [
        { role: 'assistant', tool_calls: [{ id: 'c', function: { name: 'f', arguments: '{}' } }] },
        answering(),
      ],
    },
    'schema-stray-properties': { tools: [fn({ type: 'object', city: TEXT })] },
    'schema-unusable': { tools: [fn(closed({ a: { pattern: '^[a-z' }, b: { type: 'integer', enum: ['1'] } }))] },
    'chat/foreign-block': { messages: [result()] },
    'chat/json-unmentioned': { response_format: { type: 'json_object' } },
    'chat/tools-with-reasoning': { model: 'gpt-6-luna', tools: [fn()] },
    'chat/max-tokens': { model: 'gpt-6-luna', max_tokens: 9 },
    'chat/model-elsewhere': { model: 'gpt-5.5-pro' },
    'openai/name-characters': { tools: [fn(closed(), { name: 'a.b' })] },
    'openai/name-length': { tools: [fn(closed(), { name: 'x'.repeat(129) })] },
    'openai/name-unique': { tools: [fn(), fn()] },
    'openai/choice-unknown': { tools: [fn()], tool_choice: { type: 'function', function: { name: 'g' } } },
    'openai/arguments-string': { messages: [calling('c', {}), answering()] },
    'openai/sampling': { model: 'gpt-6-luna', reasoning_effort: 'low', temperature: 0.2 },
    'openai/schema-malformed': { tools: [fn(closed({ p: { type: 'str' } }))] },
    'openai/schema-tuple': strictFn({ type: 'array', items: [TEXT, TEXT] }),
    'openai/schema-root-type': { tools: [fn(TEXT)] },
    'openai/schema-root-union': { tools: [fn({ type: 'object', anyOf: [closed()] })] },
    'openai/schema-array-items': strictFn({ type: 'array' }),
    'openai/schema-ref': strictFn({ $ref: 'https://example.com/s.json' }),
    'openai/strict-open-object': strictFn({ ...closed({ q: TEXT }), additionalProperties: undefined }),
    'openai/strict-required': strictFn(closed({ q: TEXT }, { required: [] })),
    'openai/strict-required-stray': strictFn(closed({}, { required: ['q'] })),
    'openai/strict-keyword': strictFn({ type: 'string', pattern: '(?=a)' }),
    'openai/strict-fine-tuned': { model: 'ft:gpt-5.4:org::id', ...strictFn({ type: 'string', minLength: 1 }) },
    'openai/strict-untyped': strictFn({ enum: ['a'] }),
    'openai/strict-ref-siblings': strictFn({ $ref: '#/$defs/D', description: 'd' }),
    'openai/strict-size': strictFn({ type: 'integer', enum: many(1001, Number) }),
    'model-shutdown': { model: 'gpt-4o-2024-08-06' },
  },
  responses: {
    'responses/tool-shape': { tools: [fn(closed())] },
    'responses/choice-shape': {
      tools: [{ type: 'function', name: 'f' }],
      tool_choice: { type: 'function', function: { name: 'f' } },
    },
    'responses/setting-moved': { max_tokens: 20 },
    'responses/foreign-item': { input: [answering()] },
    'responses/item-shape': { input: [item(), output({ output: undefined, content: 'ok' })] },
    'responses/output-shape': {
      text: { format: { type: 'json_schema', json_schema: { name: 'a', schema: closed() } } },
    },
    'responses/sdk-fields': { input: [item({ parsed_arguments: null }), output()] },
    'responses/result-early': { input: [output(), item()] },
    'responses/part-type': { input: [{ role: 'user', content: [{ type: 'text', text: 'x' }] }] },
    'responses/call-unanswered': { input: [item()] },
    'responses/result-orphaned': { input: [item({ id: 'fc_1' }), output({ call_id: 'fc_1' })] },
    'responses/result-content': { input: [item(), output({ output: { a: 1 } })] },
    'responses/result-length': { input: [item(), output({ output: 'x'.repeat(10_485_761) })] },
    'responses/id-length': { input: [item({ call_id: 'x'.repeat(65) }), output({ call_id: 'x'.repeat(65) })] },
    'responses/item-id': { input: [item({ id: 'call_1' }), output()] },
    'responses/reasoning-dropped': {
      model: 'gpt-6-luna',
      input: [user, item({ id: 'fc_1' }), output()],
    },
    'responses/reasoning-alone': { input: [{ type: 'reasoning', id: 'rs_1' }, user] },
    'responses/reasoning-unstored': {
      store: false,
      input: [{ type: 'reasoning', id: 'rs_1' }, item({ id: 'fc_1' }), output()],
    },
    'responses/two-histories': { previous_response_id: 'r', conversation: 'c' },
    'responses/json-unmentioned': { text: { format: { type: 'json_object' } } },
  },
  anthropic: {
    'anthropic/tool-shape': { tools: [fn(closed())] },
    'anthropic/field-unknown': { parallel_tool_calls: true },
    'anthropic/name': { tools: [tool(closed(), { name: 'a b' })] },
    'anthropic/name-unique': { tools: [tool(), tool()] },
    'anthropic/examples': { tools: [tool(closed({ p: TEXT }), { input_examples: [{ p: 'a' }, { p: 1 }] })] },
    'anthropic/tools-list': { tools: JSON.stringify([tool()]) },
    'anthropic/message-shape': { messages: [user, { type: 'text', text: 'a' }] },
    'anthropic/content-list': { messages: [{ role: 'user', content: { type: 'text', text: 'a' } }] },
    'anthropic/tools-deferred': { tools: [tool(closed(), { defer_loading: true })] },
    'anthropic/choice-shape': { tools: [tool()], tool_choice: 'required' },
    'anthropic/choice-unknown': { tools: [tool()], tool_choice: { type: 'tool', name: 'g' } },
    'anthropic/choice-forced': { model: 'claude-opus-5-5', tools: [tool()], tool_choice: { type: 'any' } },
    'anthropic/choice-with-thinking': { thinking: { type: 'enabled' }, tools: [tool()], tool_choice: { type: 'any' } },
    'anthropic/max-tokens': { max_tokens: undefined, stream: true },
    'anthropic/thinking-type': { model: 'claude-opus-4-8', thinking: { type: 'enabled' } },
    'anthropic/sampling': { model: 'claude-opus-4-8', temperature: 0 },
    'anthropic/prefill': { model: 'claude-sonnet-4-6', messages: [user, { role: 'assistant', content: '{' }] },
    'anthropic/schema-malformed': { tools: [tool(closed({ p: { type: 'array', items: [TEXT] } }))] },
    'anthropic/schema-root-type': { tools: [tool({ properties: {} })] },
    'anthropic/schema-root-union': { tools: [tool({ type: 'object', allOf: [closed()] })] },
    'anthropic/schema-property-key': { tools: [tool(closed({ $filter: TEXT }))] },
    'anthropic/schema-ref': strictTool({ $ref: '#/$defs/Gone' }),
    'anthropic/strict-open-object': strictTool({ type: 'object', properties: { q: TEXT } }),
    'anthropic/strict-keyword': strictTool({ type: 'array', items: TEXT, minItems: 2 }),
    'anthropic/strict-untyped': strictTool(true),
    'anthropic/strict-combinator': strictTool({
      type: 'string',
      anyOf: [{ format: 'date', ...TEXT }, { const: 'now' }],
    }),
    'anthropic/strict-enum-types': strictTool({ type: ['string', 'null'], enum: ['a', null] }),
    'anthropic/strict-recursion': strictTool({ $ref: '#' }),
    'anthropic/strict-tool-count': { tools: many(21, (index) => tool(closed(), { name: `f${index}`, strict: true })) },
    'anthropic/strict-optional-count': strictTool(closed(keys(25, TEXT), { required: [] })),
    'anthropic/strict-union-count': strictTool(closed(keys(17, { type: ['string', 'null'] }))),
    'anthropic/call-unanswered': {
      messages: [use(), { role: 'user', content: [{ type: 'text', text: 'x' }, ...result().content] }],
    },
    'anthropic/result-orphaned': { messages: [result()] },
    'anthropic/result-repeated': { messages: [use(), result(), result()] },
    'anthropic/running-without-wait': { messages: [use(), result({ status: 'running' }), result()] },
    'anthropic/id-unique': { messages: [use(), result(), use(), result()] },
    'anthropic/id-characters': { messages: [use({ id: 'a:0' }), result({ tool_use_id: 'a:0' })] },
    'anthropic/input-object': { messages: [use({ input: '{"a":1}' }), result()] },
    'anthropic/result-content': { messages: [use(), result({ content: { a: 1 } })] },
    'anthropic/error-empty': { messages: [use(), result({ content: '', is_error: true })] },
    'anthropic/error-shape': { messages: [use(), result({ is_error: true, status: 'failed' })] },
    'anthropic/block-role': {
      messages: [
        { ...use(), role: 'user' },
        { ...result(), role: 'assistant' },
      ],
    },
    'anthropic/foreign-message': { messages: [answering()] },
    'anthropic/system-first': { messages: [{ role: 'system', content: 'Be brief.' }, user] },
    'anthropic/server-call-pending': { messages: [user, use({ type: 'server_tool_use', name: 'web_search' }), user] },
    'anthropic/text-empty': {
      messages: [
        {
          role: 'user',
          content: [
            { type: 'text', text: '' },
            { type: 'text', text: 'x' },
          ],
        },
      ],
    },
    'anthropic/thinking-dropped': { thinking: { type: 'enabled' }, messages: [user, use(), result()] },
    'anthropic/thinking-signature': {
      messages: [{ role: 'assistant', content: [{ type: 'thinking', thinking: 'x' }] }, user],
    },
  },
};

/** Other ways to break a rule. */
const FURTHER_BREACHES = [
  ['chat', 'openai/arguments-string', { messages: [calling('c', null), answering()] }],
  [
    'responses',
    'responses/sdk-fields',
    { input: [{ ...user, content: [{ type: 'input_text', text: 'a', parsed: {} }] }] },
  ],
  ['anthropic', 'anthropic/field-unknown', { disable_parallel_tool_use: true }],
  ['anthropic', 'anthropic/field-unknown', { tool_choice: { type: 'none', disable_parallel_tool_use: true } }],
  ['anthropic', 'anthropic/field-unknown', { output_config: { format: { name: 'a', schema: closed() } } }],
  [
    'anthropic',
    'anthropic/field-unknown',
    { messages: [user, { ...use(), id: 'm', stop_reason: 'tool_use' }, result()] },
  ],
];

const cases = [
  ...Object.entries(BREACHES).flatMap(([format, problems]) =>
    Object.entries(problems).map((problem) => [format, ...problem]),
  ),
  ...FURTHER_BREACHES,
].map(([format, id, change]) => ({ id, format: formatById[format], change }));

const RULES = [...new Set((await Promise.all(FORMATS.map((format) => format.loadRules()))).flat())];
const options = { validate, isOtherServer: false };
const bodyWith = (format, change) => ({
  model: 'any-model',
  [format.request.places.history]: [user],
  ...(format.id === 'anthropic' && { max_tokens: 9 }),
  ...change,
});

describe.each(cases)('$id', ({ id, format, change }) => {
  it('is found, in a wording that leads back to it', async () => {
    const problems = await checkRequest(format, bodyWith(format, change), options);
    expect([...new Set(problems.map((problem) => problem.id))]).toEqual([id]);
    const [{ refusal }] = problems;
    if (!refusal) return;
    expect(refusal.message).not.toMatch(/<\w+>/);
    expect(explainError(refusal).causeId).toBe(problems[0].cause);
  });
});

it('has a certain fix for these rules, after which nothing is wrong', async () => {
  const fixed = new Set();
  for (const { id, format, change } of cases) {
    const { applied, remaining } = await correctRequest(format, bodyWith(format, change), options);
    if (applied.length === 0) continue;
    expect(remaining, id).toEqual([]);
    fixed.add(id);
  }
  expect([...fixed]).toMatchInlineSnapshot(`
    [
      "chat/tool-shape",
      "openai/tools-list",
      "chat/output-shape",
      "chat/message-shape",
      "chat/choice-without-tools",
      "chat/choice-shape",
      "chat/call-unanswered",
      "chat/calls-empty",
      "chat/id-length",
      "chat/result-content",
      "chat/content-null",
      "chat/call-type",
      "chat/tools-with-reasoning",
      "chat/max-tokens",
      "openai/arguments-string",
      "openai/sampling",
      "openai/schema-malformed",
      "openai/schema-tuple",
      "openai/strict-open-object",
      "openai/strict-required",
      "openai/strict-keyword",
      "openai/strict-untyped",
      "openai/strict-ref-siblings",
      "responses/tool-shape",
      "responses/choice-shape",
      "responses/setting-moved",
      "responses/item-shape",
      "responses/output-shape",
      "responses/sdk-fields",
      "responses/part-type",
      "responses/result-orphaned",
      "responses/result-content",
      "responses/id-length",
      "responses/item-id",
      "anthropic/tool-shape",
      "anthropic/tools-list",
      "anthropic/content-list",
      "anthropic/choice-shape",
      "anthropic/max-tokens",
      "anthropic/sampling",
      "anthropic/schema-malformed",
      "anthropic/schema-root-type",
      "anthropic/strict-open-object",
      "anthropic/strict-keyword",
      "anthropic/strict-combinator",
      "anthropic/strict-enum-types",
      "anthropic/call-unanswered",
      "anthropic/id-characters",
      "anthropic/input-object",
      "anthropic/result-content",
      "anthropic/error-empty",
      "anthropic/system-first",
      "anthropic/text-empty",
      "anthropic/field-unknown",
    ]
  `);
});

it('has a case for every rule that can be checked from a request alone', () => {
  const untested = RULES.filter(({ id }) => !cases.some((each) => each.id === id));
  expect(untested.map(({ id }) => id)).toEqual(['responses/reasoning-altered']);
});

it('keeps docs/rules.md in step with the code', async () => {
  const cell = (text = '') => text.replaceAll('|', '\\|');
  const section = (title, prefix) => [
    `\n## ${title}\n\n| Rule | What it says | What to do | Source |\n| --- | --- | --- | --- |`,
    ...RULES.filter(({ id }) => id.match(prefix)).map(({ id, says, remedy, source, severity }) => {
      const kind = severity ? ` (${severity})` : '';
      return `| \`${id}\`${kind} | ${cell(says)} | ${cell(remedy)} | ${source} |`;
    }),
  ];
  const facts = (row) =>
    Object.entries(row)
      .map(([name, value]) => (value === true ? name : `${name}: ${[value].flat().join(', ')}`))
      .join('; ');
  const page = [
    '# Rules\n\nGenerated from the code by `npm run docs`. A rule is an error unless marked; where the evidence for one case is thin, it only warns.',
    'None was tested against a hosted API. They follow the providers’ documentation, their SDKs, public error reports and recorded traffic.',
    ...section('Chat Completions', 'chat/'),
    ...section('Responses', 'responses/'),
    ...section('Both OpenAI APIs', 'openai/'),
    ...section('Messages', 'anthropic/'),
    ...section('All three', /^[^/]*$/),
    `\n## Models, as of ${MODEL_TABLE_DATE}\n\nA model that is not listed gets no model rule. \`src/core/formats/models.ts\` explains each fact.\n\n| Models | Facts |\n| --- | --- |`,
    ...[...new Set(Object.values(formatById).flatMap(({ vendor }) => vendor.models))].map(
      ([ids, row]) => `| ${ids.replaceAll(' ', ', ')} | ${facts(row)} |`,
    ),
  ];
  await expect(`${page.join('\n')}\n`).toMatchFileSnapshot('../../docs/rules.md');
});
