import type { Path } from '../../json/path';
import {
  asBoolean,
  asObject,
  asObjects,
  asString,
  asText,
  isObject,
  isPresent,
  type JsonObject,
} from '../../json/value';
import type { Conversation, ResultPart, Turn } from '../../model/conversation';
import { settingsReader } from '../common/read-settings';
import { evidence, hasAny, readRole } from '../common/reading';
import { readToolChoice } from '../openai/read-choice';
import { MESSAGE_KEYS, native, readMessageParts } from './read-message';
import { ownsTool, readDeclared } from './read-tools';
import { SETTINGS } from './settings';

const BODY_KEYS = ['model', 'messages', 'tools', 'functions', 'stream', 'stream_options.include_usage'];
const RESULT_KEYS = ['role', 'content', 'tool_call_id', 'name'];

const readSettings = settingsReader(SETTINGS);

export function requestEvidence(body: JsonObject): number | undefined {
  if (!isPresent(body.messages)) return undefined;
  const messages = asObjects(body.messages);
  return evidence(
    asObjects(body.tools).some(ownsTool),
    messages.some((message) => hasAny(message, ['tool_calls', 'function_call'])),
    messages.some((message) => hasAny(message, ['tool_call_id']) || message.role === 'developer'),
    messages[0]?.role === 'system',
    messages.some(({ content }) => asObjects(content).some((part) => part.type === 'image_url')),
    typeof body.tool_choice === 'string',
    hasAny(body, [
      'max_completion_tokens',
      'response_format',
      'reasoning_effort',
      'stream_options',
      'parallel_tool_calls',
      'functions',
      'n',
    ]),
  );
}

function readTurn(message: JsonObject, at: Path): Turn {
  const parts = readMessageParts(message, at);
  if (message.role !== 'tool' && message.role !== 'function')
    return { parts, at, native: native(message, at, MESSAGE_KEYS), ...readRole(message.role) };
  const answers =
    message.role === 'function'
      ? ({ style: 'legacy', callId: '', name: asText(message.name) } as const)
      : ({ style: 'function', callId: asText(message.tool_call_id) } as const);
  const result: ResultPart = {
    type: 'result',
    ...answers,
    content: parts,
    isError: false,
    at,
    native: native(message, at, RESULT_KEYS),
  };
  return { role: 'user', parts: [result], at };
}

export function readRequest(body: JsonObject): Conversation {
  const { type: outputType, json_schema: shape } = asObject(body.response_format);
  const choiceKey = isPresent(body.tool_choice) ? 'tool_choice' : 'function_call';
  const settings = readSettings(body);
  // These say what is the default anyway.
  const defaults = [...(body.n === 1 ? ['n'] : []), ...(outputType === 'text' ? ['response_format'] : [])];
  return {
    model: asString(body.model),
    ...settings,
    ...readDeclared(body),
    turns: asObjects(body.messages).map((message, index) => readTurn(message, ['messages', index])),
    toolChoice: readToolChoice(body[choiceKey]),
    jsonMode: outputType === 'json_object' || undefined,
    stream: asBoolean(body.stream),
    reasoning: (settings.effort ?? 'none') !== 'none',
    origins: { model: ['model'], ...settings.origins, toolChoice: [choiceKey], jsonMode: ['response_format'] },
    envelopes: [native(body, [], [...BODY_KEYS, ...defaults, ...(isObject(shape) ? ['response_format'] : [])])],
  };
}
