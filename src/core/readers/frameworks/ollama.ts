import { roleOf } from '../../formats/common/reading';
import { asObject, isObject, type JsonObject } from '../../json/value';
import type { Part } from '../../model/conversation';
import type { Field } from './common/field';
import { asWritten, call, opaque, reasoning, result, someObject, usage } from './common/parts';
import type { Reader } from './reader';

const isReply = ({ model, done, created_at, message }: JsonObject): boolean =>
  model !== undefined && (typeof done === 'boolean' || (typeof created_at === 'string' && isObject(message)));

function isRequest({ messages, options, keep_alive, think }: JsonObject, url = ''): boolean {
  if (!Array.isArray(messages) || url.includes('/v1/')) return false;
  const { num_ctx, num_predict, temperature } = asObject(options);
  return (
    url.endsWith(':11434/api/chat') || (keep_alive ?? think ?? num_ctx ?? num_predict ?? temperature) !== undefined
  );
}

/** Its calls have no `type`, and their arguments are an object. */
const isCall = (value: JsonObject): boolean =>
  value.type === undefined && isObject(value.function) && isObject(value.function.arguments);

const isMessage = ({ role, tool_name, tool_call_id, tool_calls }: JsonObject): boolean =>
  role === 'tool'
    ? typeof tool_name === 'string' && tool_call_id === undefined
    : role === 'assistant' && someObject(tool_calls, isCall);

function readCall(field: Field): Part {
  const fields = field.get('function');
  return call(field, field.get('id').text, fields.get('name').text, fields.get('arguments'));
}

function readParts(message: Field): Part[] {
  const thinking = message.get('thinking');
  return [
    ...(thinking.text ? [reasoning(thinking, thinking.text)] : []),
    ...asWritten(message.get('content', 'response')),
    ...message.get('images').items.map((image) => opaque(image, 'image')),
    ...message.get('tool_calls').items.map(readCall),
  ];
}

export const ollama: Reader = {
  source: "Ollama's native API",
  printRequest: 'To log each request, start the server with `OLLAMA_DEBUG_LOG_REQUESTS=1`.',
  owns: (value, { url }) => isReply(value) || isMessage(value) || isRequest(value, url) || isCall(value),
  accepts: ({ role }) => role !== undefined,
  read(records, history) {
    let isStreaming = false;
    for (const record of records) {
      const message = record.get('message').or(record);
      const role = message.get('role').text || 'assistant';
      if (record.get('function').exists) {
        history.reply(record, [readCall(record)]);
      } else if (role === 'tool') {
        const id =
          message.get('tool_call_id').text || history.current(record).takeCallId(message.get('tool_name', 'name').text);
        history.say('user', record, [result(message, id, asWritten(message.get('content')))]);
      } else if (isStreaming) {
        history.reply(record, readParts(message), { areFragments: true });
      } else {
        history.say(roleOf(role), record, readParts(message));
      }
      isStreaming = record.get('done').value === false;
      history.describe(record.get('model'), usage(record.get('prompt_eval_count'), record.get('eval_count')));
    }
  },
};
