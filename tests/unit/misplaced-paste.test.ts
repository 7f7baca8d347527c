import { expect, it } from 'vitest';
import { belongsInDecode } from '../../src/views/define/misplaced';
import { ORDER_STATUS } from '../../src/workspace/examples';

const ERROR =
  "Error code: 400 - An assistant message with 'tool_calls' must be followed by tool messages responding to each 'tool_call_id'.";
const tool = { type: 'function', name: 'f', description: 'Does it.', parameters: { type: 'object', properties: {} } };
const call = { type: 'function_call', call_id: 'call_1', name: 'f', arguments: '{}' };
const request = JSON.stringify({ model: 'gpt-5', input: 'Hello', tools: [tool] });

it.each([
  ['an error line', true, ERROR],
  ['an error body', true, '{"type":"error","error":{"type":"overloaded_error","message":"Overloaded"}}'],
  ['a reply that repeats its tools', true, JSON.stringify({ object: 'response', output: [call], tools: [tool] })],
  ['a request with its error', true, `${request}\n${ERROR}`],
  ['a request with no tools', true, '{"model":"gpt-5","messages":[{"role":"user","content":"Hello"}]}'],
  ['a request with an unanswered call', true, JSON.stringify({ model: 'gpt-5', input: [call], tools: [tool] })],
  ['a request with tools', false, request],
  ['a request with its messages left out', false, JSON.stringify({ model: 'gpt-5', input: [], tools: [tool] })],
  ['a call that came as text', true, '<tool_call>{"name": "f", "arguments": {}}</tool_call>'],
  ['a tool', false, ORDER_STATUS.tools],
  ['half a tool', false, ORDER_STATUS.tools.slice(0, 150)],
  ['an argument', false, 'speed: { type: "string", description: "How fast" },'],
  ['a tool that quotes an error', false, JSON.stringify({ ...tool, description: ERROR })],
  ['Python', false, '@tool\ndef f(a: int):\n    """Does it."""\n    raise ValueError("Error: rate limit exceeded")'],
  ['a sentence', false, 'Looks up where one order is.'],
])('%s: %s', async (_, expected, pasted) => expect(await belongsInDecode(pasted, pasted)).toBe(expected));

it('keeps an error that is pasted into a description, but not one pasted after the tool', async () => {
  expect(await belongsInDecode(ERROR, ORDER_STATUS.tools.replace('Look up', ERROR))).toBe(false);
  expect(await belongsInDecode(ERROR, ORDER_STATUS.tools + ERROR)).toBe(true);
});
