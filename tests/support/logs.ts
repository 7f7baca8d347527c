// Small pieces of Chat Completions traffic, to write the logs of runs with.

export const tool = (name, description = 'Does it.') => ({
  type: 'function',
  function: { name, description, parameters: { type: 'object', properties: { n: { type: 'integer' } } } },
});

export const user = (content) => ({ role: 'user', content });
export const says = (content) => ({ role: 'assistant', content });
export const result = (id, content = 'ok') => ({ role: 'tool', tool_call_id: id, content });

export const calls = (id, args: unknown = { n: 1 }, name = 'get') => ({
  role: 'assistant',
  content: null,
  tool_calls: [
    { id, type: 'function', function: { name, arguments: typeof args === 'string' ? args : JSON.stringify(args) } },
  ],
});

export const request = (messages, fields = {}) => ({ model: 'gpt-5.2', tools: [tool('get')], messages, ...fields });

export const reply = (message, usage?) => ({
  object: 'chat.completion',
  choices: [{ index: 0, finish_reason: message.tool_calls ? 'tool_calls' : 'stop', message }],
  usage: usage && { prompt_tokens: usage[0], completion_tokens: 5, prompt_tokens_details: { cached_tokens: usage[1] } },
});

export const log = (...bodies) => bodies.map((body) => JSON.stringify(body)).join('\n');

/** A run of `rounds` calls. `send` may change each history before it is sent. */
export function loop(
  rounds,
  { id = (n) => `call_${n}`, send = (...[history]: unknown[]) => request(history), question = 'Go' } = {},
) {
  const history = [user(question)];
  return Array.from({ length: rounds + 1 }, (_, n) => {
    const sent = send([...history], n);
    history.push(calls(id(n), { n }), result(id(n), `ok ${n}`));
    return [sent, reply(n < rounds ? calls(id(n), { n }) : says('Done.'))];
  }).flat();
}
