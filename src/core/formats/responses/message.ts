import type { Path } from '../../json/path';
import { asObjects, asString, asText, type Json, type JsonObject } from '../../json/value';
import { textPart, type CallPart, type Part, type ResultPart } from '../../model/conversation';
import { readArguments, readContent, type Unread } from '../common/reading';
import type { Trace } from '../common/trace';
import { resultText } from '../openai/settings';

// Items, which requests and replies share.

const AWAITS_CLIENT = /^(?:local_shell_call|shell_call|apply_patch_call|computer_call|mcp_approval_request)$/;

function readPart(part: JsonObject, at: Path, unread?: Unread): Part {
  const type = asText(part.type);
  if (type === 'refusal') return { type, text: asText(part.refusal), at };
  const isText = ['input_text', 'output_text', 'text'].includes(type);
  if (!isText && !(type === 'input_image' && asText(part.image_url))) return { type: 'opaque', label: type, at };
  unread?.besides('type text image_url', part, at);
  return isText ? textPart(asText(part.text), at) : { type: 'image', url: asText(part.image_url), at };
}

export const typeOfItem = (item: JsonObject): string =>
  asString(item.type) ?? (item.role ? 'message' : 'item_reference');

export function readItem(item: JsonObject, at: Path, unread?: Unread): Part[] {
  const type = typeOfItem(item);
  const style = type.startsWith('custom') ? 'freeform' : 'function';
  const content = (key: string): Part[] =>
    readContent(item[key], [...at, key], (part, partAt) => readPart(part, partAt, unread));
  switch (type) {
    case 'message':
      unread?.besides('type id status role content', item, at);
      return content('content');
    case 'function_call':
    case 'custom_tool_call': {
      const key = style === 'freeform' ? 'input' : 'arguments';
      unread?.besides(`type id status call_id name ${key}`, item, at);
      return [
        {
          type: 'call',
          style,
          id: asText(item.call_id),
          name: asText(item.name),
          namespace: asString(item.namespace),
          ...readArguments(item[key], [...at, key]),
          at,
        },
      ];
    }
    case 'function_call_output':
    case 'custom_tool_call_output':
      unread?.besides('type id status call_id output', item, at);
      return [{ type: 'result', style, callId: asText(item.call_id), content: content('output'), isError: false, at }];
    case 'reasoning': {
      const texts = [...asObjects(item.summary), ...asObjects(item.content)].map(({ text }) => asText(text));
      return [{ type, text: texts.join('\n\n'), signature: asString(item.encrypted_content), at }];
    }
    default:
      return [{ type: 'opaque', label: type, awaitsClient: AWAITS_CLIENT.test(type), at }];
  }
}

export function writeInputContent(trace: Trace, parts: readonly Part[]): Json[] {
  const content: Json[] = [];
  for (const part of parts) {
    if (part.type === 'text') content.push({ type: 'input_text', text: part.text });
    else if (part.type === 'image') content.push({ type: 'input_image', image_url: part.url, detail: 'auto' });
    else trace.lose(part);
  }
  return content;
}

export function writeResult(trace: Trace, result: ResultPart): JsonObject {
  const text = resultText(trace, result);
  const others = writeInputContent(
    trace,
    result.content.filter((part) => part.type !== 'text'),
  );
  return {
    type: result.style === 'freeform' ? 'custom_tool_call_output' : 'function_call_output',
    call_id: result.callId,
    output: others.length === 0 ? text : [...(text ? [{ type: 'input_text', text }] : []), ...others],
  };
}

export const writeCall = ({ style, id, name, argsText }: CallPart, itemId?: string): JsonObject =>
  style === 'freeform'
    ? { type: 'custom_tool_call', call_id: id, name, input: argsText }
    : { type: 'function_call', id: itemId, call_id: id, name, arguments: argsText };
