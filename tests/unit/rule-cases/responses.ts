import { closed, user } from './shared';

const item = (rest = {}) => ({ type: 'function_call', call_id: 'c', name: 'f', arguments: '{}', ...rest });
const output = (rest = {}) => ({ type: 'function_call_output', call_id: 'c', output: 'ok', ...rest });

const fn = (rest = {}) => ({ type: 'function', name: 'f', ...rest });
const saying = (...content) => ({ input: [{ role: 'user', content }] });
const SEARCH = { type: 'tool_search' };
const PATCH = { type: 'apply_patch_call', call_id: 'p', status: 'completed' };
const UNION = { type: 'object', anyOf: [closed()], additionalProperties: false };

export const base = { input: [user] };

export const broken = {
  'responses/tool-shape': { tools: [{ type: 'function', function: { name: 'f', parameters: closed() } }] },
  'responses/choice-shape': {
    tools: [{ type: 'function', name: 'f' }],
    tool_choice: { type: 'function', function: { name: 'f' } },
  },
  'responses/setting-moved': { max_tokens: 20 },
  'responses/foreign-item': { input: [{ role: 'tool', tool_call_id: 'c', content: 'ok' }] },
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
  'responses/tool-type': { tools: [{ type: 'web_search_20250305', name: 'web_search' }] },
  'responses/deferred-without-search': { tools: [fn({ defer_loading: true })] },
  'responses/search-without-deferred': { tools: [SEARCH, fn()] },
  'responses/namespace-missing': {
    tools: [{ type: 'namespace', name: 'n', tools: [fn()] }],
    input: [item(), output()],
  },
  'responses/schema-root-union': { tools: [fn({ parameters: UNION, strict: true })] },
  'responses/setting-foreign': { seed: 1, stream_options: { include_usage: true } },
  'responses/item-repeated': { input: [item({ id: 'fc_1' }), item({ id: 'fc_1' }), output()] },
  'responses/output-cap': { max_output_tokens: 1 },
  'responses/message-empty': { input: [user, { role: 'assistant', content: null }] },
  'responses/field-foreign': { input: [item(), output({ is_error: true })] },
  'responses/turn-repeated': { input: [item(), output(), item()] },
  'responses/result-caller': { input: [item({ caller: { type: 'program', caller_id: 'p' } }), output()] },
  'responses/reasoning-altered': { input: [{ type: 'reasoning', encrypted_content: 'forged' }, item(), output()] },
};

export const alsoBroken = [
  ['responses/sdk-fields', saying({ type: 'input_text', text: 'a', parsed: {} })],
  ['responses/part-type', saying({ type: 'image_url', image_url: { url: 'https://example.com/a.png' } })],
  ['responses/part-type', saying({ type: 'input_image', image_url: { url: 'https://example.com/a.png' } })],
  ['responses/part-type', saying({ type: 'output_text', text: 'a' })],
  [
    'responses/part-type',
    { input: [item(), output({ output: [{ type: 'image', data: 'AAAA', mimeType: 'image/png' }] })] },
  ],
  ['responses/item-type', { input: [{ type: 'input_text', text: 'a' }] }],
  ['responses/setting-moved', { reasoning_effort: 'low', reasoning: { summary: 'auto' } }],
  ['responses/call-unanswered', { input: [user, PATCH] }],
  [
    'responses/result-orphaned',
    { input: [{ type: 'tool_search_output', execution: 'client', call_id: 's', tools: [] }] },
  ],
];

export const accepted = {
  'a named output with no call': { input: [user, output({ call_id: undefined, name: 'heartbeat' })] },
  'a union at the root without strict': { tools: [fn({ parameters: UNION, strict: false })] },
  'an async call in a namespace, not answered yet': {
    tools: [{ type: 'namespace', name: 'n', tools: [fn({ async: true })] }],
    input: [item({ namespace: 'n' }), user],
  },
  'an answered built-in call': {
    input: [PATCH, { type: 'apply_patch_call_output', call_id: 'p', status: 'completed' }],
  },
  'a hosted shell call': {
    input: [{ type: 'shell_call', call_id: 's', environment: { type: 'container_reference' } }],
  },
  'audio from the user': saying({ type: 'input_audio', file_id: 'file_1' }),
  'the choice of a tool that a stored prompt has': { prompt: { id: 'p' }, tool_choice: fn() },
  'a search tool that the history adds': {
    tools: [fn({ defer_loading: true })],
    input: [{ type: 'additional_tools', role: 'developer', tools: [SEARCH] }, user],
  },
};
