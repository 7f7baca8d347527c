import type { JsonObject } from '../../json/value';
import type { Part } from '../../model/conversation';
import type { Field } from './common/field';
import type { HistoryWriter } from './common/history-writer';
import { asWritten, call, opaque, readContent, reasoning, result, someObject, usage } from './common/parts';
import type { Reader } from './reader';

const isPart = ({ part_kind, tool_name, tool_call_id, role }: JsonObject): boolean =>
  part_kind !== undefined || (tool_name !== undefined && tool_call_id !== undefined && role === undefined);

/** A repr leaves `part_kind` out, but its class says the same: `ToolCallPart` is `tool-call`. */
const kindOf = (part: Field): string =>
  part.get('part_kind').text ||
  part.className
    .replace(/Part$/, '')
    .replace(/\B[A-Z]/g, '-$&')
    .toLowerCase();

function readPart(part: Field): Part[] {
  const kind = kindOf(part);
  const id = part.get('tool_call_id').text;
  const content = part.get('content');
  switch (kind) {
    case 'system-prompt':
    case 'user-prompt':
    case 'text':
      return readContent(content);
    case 'thinking':
      return [reasoning(part, content.text)];
    case 'tool-call':
      return [call(part, id, part.get('tool_name').text, part.get('args'))];
    case 'tool-return':
      return [result(part, id, asWritten(content), !['', 'success'].includes(part.get('outcome').text))];
    case 'retry-prompt':
      // Without a tool, it asks the model to correct its answer.
      return part.get('tool_name').exists ? [result(part, id, asWritten(content), true)] : asWritten(content);
    default:
      return [opaque(part, kind)];
  }
}

function readRequest(message: Field, parts: readonly Field[], history: HistoryWriter): void {
  const instructions = message.get('instructions');
  for (const [index, part] of parts.entries()) {
    const isFirst = index === 0 && history.current(message).turns.length === 0;
    if (isFirst && instructions.text) history.say('system', instructions, asWritten(instructions));
    history.say(kindOf(part) === 'system-prompt' ? 'system' : 'user', part, readPart(part));
  }
}

export const pydanticAi: Reader = {
  source: 'Pydantic AI',
  printRequest:
    "To print the real request, write `async def tap(request): print(request.content.decode())`, and give the provider `http_client=httpx2.AsyncClient(event_hooks={'request': [tap]})`.",
  owns: (value, { className }) =>
    Array.isArray(value.parts)
      ? className === 'ModelRequest' || className === 'ModelResponse' || someObject(value.parts, isPart)
      : isPart(value) && (value.part_kind !== undefined || className?.endsWith('Part') === true),
  accepts: ({ parts, content, role }) => role === undefined && (parts ?? content) !== undefined,
  read(records, history) {
    for (const record of records) {
      const parts = record.get('parts').exists ? record.get('parts').items : [record];
      const isReply = parts.some((part) => /^(?:text|thinking|builtin-.*|native-.*|tool-call)$/.test(kindOf(part)));
      if (!isReply) readRequest(record, parts, history);
      else if (record.get('parts').exists) history.say('assistant', record, parts.flatMap(readPart));
      else history.reply(record, readPart(record));
      const figures = record.get('usage');
      history.describe(
        record.get('model_name'),
        usage(
          figures.get('input_tokens', 'request_tokens'),
          figures.get('output_tokens', 'response_tokens'),
          figures.get('cache_read_tokens'),
        ),
      );
    }
  },
};
