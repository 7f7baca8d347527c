import type { Path } from '../../json/path';
import {
  asBoolean,
  asNumber,
  asObject,
  asObjects,
  asString,
  asText,
  isObject,
  isPresent,
  type JsonObject,
} from '../../json/value';
import type { Conversation, Turn } from '../../model/conversation';
import { readFunction, readTools } from '../common/read-tool';
import { evidence, hasAny, roleOf, Unread } from '../common/reading';
import { readToolChoice } from '../openai/settings';
import { readMessageParts } from './message';

export const ownsTool = (tool: JsonObject): boolean => isObject(tool.function) || isObject(tool.custom);

export function requestEvidence(body: JsonObject): number | undefined {
  if (!isPresent(body.messages)) return undefined;
  const messages = asObjects(body.messages);
  return evidence(
    asObjects(body.tools).some(ownsTool),
    messages.some((message) => hasAny(message, 'tool_calls function_call')),
    messages.some((message) => hasAny(message, 'tool_call_id') || message.role === 'developer'),
    messages[0]?.role === 'system',
    messages.some(({ content }) => asObjects(content).some((part) => part.type === 'image_url')),
    typeof body.tool_choice === 'string',
    hasAny(
      body,
      'max_completion_tokens response_format reasoning_effort stream_options parallel_tool_calls functions n',
    ),
  );
}

function readTurn(message: JsonObject, at: Path, unread: Unread): Turn {
  const parts = readMessageParts(message, at, unread);
  if (message.role !== 'tool' && message.role !== 'function') {
    unread.besides('role content refusal tool_calls function_call reasoning reasoning_content', message, at);
    return { role: roleOf(message.role), parts, at };
  }
  unread.besides('role content tool_call_id name', message, at);
  const isLegacy = message.role === 'function';
  const callId = asText(isLegacy ? message.name : message.tool_call_id);
  return {
    role: 'user',
    parts: [{ type: 'result', style: isLegacy ? 'legacy' : 'function', callId, content: parts, isError: false, at }],
    at,
  };
}

export function readRequest(body: JsonObject): Conversation {
  const unread = new Unread();
  const shape = asObject(body.response_format).json_schema;
  unread.besides(
    `model messages tools functions tool_choice function_call parallel_tool_calls max_tokens max_completion_tokens stream${shape ? ' response_format' : ''}`,
    body,
    [],
  );
  return {
    model: asString(body.model),
    turns: asObjects(body.messages).map((message, index) => readTurn(message, ['messages', index], unread)),
    tools: [
      ...readTools(body, [], 'chat'),
      ...asObjects(body.functions).map((tool, index) => readFunction(tool, ['functions', index])),
    ],
    toolChoice: readToolChoice(body.tool_choice ?? body.function_call, unread),
    parallel: asBoolean(body.parallel_tool_calls),
    output: isObject(shape) ? readFunction(shape, ['response_format', 'json_schema']) : undefined,
    maxTokens: asNumber(body.max_completion_tokens ?? body.max_tokens),
    stream: asBoolean(body.stream),
    reasoning: (body.reasoning_effort ?? 'none') !== 'none',
    unread: unread.paths,
  };
}
