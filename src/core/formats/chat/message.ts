import type { Path } from '../../json/path';
import { asObject, asObjects, asString, asText, unlessEmpty, type Json, type JsonObject } from '../../json/value';
import { partsOfType, textOf, textPart, type CallPart, type Part, type ResultPart } from '../../model/conversation';
import { readArguments, readContent, type Unread } from '../common/reading';
import type { Trace } from '../common/trace';
import { resultText } from '../openai/settings';

// Messages, which requests and replies share.

function readPart(part: JsonObject, at: Path, unread?: Unread): Part {
  const type = asText(part.type);
  unread?.besides(`type ${type}`, part, at);
  switch (type) {
    case 'text':
      return textPart(asText(part.text), at);
    case 'refusal':
      return { type, text: asText(part.refusal), at };
    case 'image_url':
      unread?.besides('url', asObject(part.image_url), [...at, type]);
      return { type: 'image', url: asString(part.image_url) ?? asText(asObject(part.image_url).url), at };
    case 'thinking':
      return {
        type: 'reasoning',
        text:
          asString(part.thinking) ??
          asObjects(part.thinking)
            .map(({ text }) => asText(text))
            .join(''),
        at,
      };
    default:
      return { type: 'opaque', label: type, at };
  }
}

function readCall(call: JsonObject, at: Path, unread?: Unread): CallPart {
  unread?.besides('id type index function custom', call, at);
  // Some servers put a blank `custom` beside every function call, so the name decides.
  const isFreeform = asText(asObject(call.custom).name) !== '';
  const [key, argsKey] = isFreeform ? ['custom', 'input'] : ['function', 'arguments'];
  const fields = asObject(call[key]);
  return {
    type: 'call',
    style: isFreeform ? 'freeform' : 'function',
    id: asText(call.id),
    name: asText(fields.name),
    ...readArguments(fields[argsKey], [...at, key, argsKey]),
    at,
  };
}

export function readMessageParts(message: JsonObject, at: Path, unread?: Unread): Part[] {
  const parts: Part[] = [];
  const reasoningKey = ['reasoning_content', 'reasoning'].find((key) => asText(message[key]));
  if (reasoningKey) parts.push({ type: 'reasoning', text: asText(message[reasoningKey]), at: [...at, reasoningKey] });
  if (asText(message.refusal)) parts.push({ type: 'refusal', text: asText(message.refusal), at: [...at, 'refusal'] });
  const calls = asObjects(message.tool_calls).map((call, index) =>
    readCall(call, [...at, 'tool_calls', index], unread),
  );
  if (calls.length === 0 && asText(asObject(message.function_call).name)) {
    const legacyAt = [...at, 'function_call'];
    const { name, arguments: args } = asObject(message.function_call);
    calls.push({
      type: 'call',
      style: 'legacy',
      id: '',
      name: asText(name),
      ...readArguments(args, [...legacyAt, 'arguments']),
      at: legacyAt,
    });
  }
  return [
    ...parts,
    ...readContent(message.content, [...at, 'content'], (part, partAt) => readPart(part, partAt, unread)),
    ...calls,
  ];
}

export function writeAssistant(trace: Trace, parts: readonly Part[], at: Path): JsonObject {
  const calls: Json[] = [];
  for (const part of parts) {
    if (part.type === 'text') trace.link(part.at, [...at, 'content']);
    else if (part.type === 'call') {
      const { id, name, argsText } = part;
      const call =
        part.style === 'freeform'
          ? { id, type: 'custom', custom: { name, input: argsText } }
          : { id, type: 'function', function: { name, arguments: argsText } };
      trace.push(calls, [...at, 'tool_calls'], call, part.at);
    } else if (part.type !== 'refusal') trace.lose(part);
  }
  const isSilent = partsOfType(parts, 'text').length === 0 && (calls.length > 0 || textOf(parts, 'refusal') !== '');
  return {
    role: 'assistant',
    content: isSilent ? null : textOf(parts),
    refusal: textOf(parts, 'refusal') || undefined,
    tool_calls: unlessEmpty(calls),
  };
}

export const writeResult = (trace: Trace, result: ResultPart): JsonObject =>
  result.style === 'legacy'
    ? { role: 'function', name: result.callId, content: resultText(trace, result) }
    : { role: 'tool', tool_call_id: result.callId, content: resultText(trace, result) };
