import {
  asObject,
  asObjects,
  asString,
  asText,
  isObject,
  isPresent,
  omit,
  unlessEmpty,
  type Json,
  type JsonObject,
} from '../../json/value';
import { partsOfType, textOf, type ResultPart, type TextPart } from '../../model/conversation';
import type { Reply, ReplyToWrite, Stop } from '../../model/reply';
import { readError } from '../common/read-error';
import { hasAny } from '../common/reading';
import { Trace } from '../common/trace';
import { readUsage, writeUsage } from '../openai/usage';
import type { Adopted, Written } from '../wire-format';
import { MESSAGE_KEYS, native, readMessageParts } from './read-message';
import { writeAssistant, writeResult } from './write-message';

const MESSAGE_AT = ['choices', 0, 'message'];

const STOPS = new Map<string, Stop>([
  ['', 'missing'],
  ['tool_calls', 'calls'],
  ['function_call', 'calls'],
  ['stop', 'done'],
  ['eos', 'done'],
  ['length', 'cut-off'],
  ['model_length', 'cut-off'],
  ['content_filter', 'filtered'],
  ['error', 'failed'],
  ['malformed_function_call', 'failed'],
]);

const SIGNALS: Partial<Record<Stop, string>> = { calls: 'tool_calls', 'cut-off': 'length', filtered: 'content_filter' };

const isCall = ({ id, function: fields, custom }: JsonObject): boolean =>
  asObject(fields).arguments !== undefined || (isPresent(id) && (isObject(fields) || isObject(custom)));

export function adoptReply(value: Json): Adopted | undefined {
  const inMessage = (message: JsonObject): JsonObject => ({
    choices: [{ message: { role: 'assistant', ...message } }],
  });
  if (Array.isArray(value)) {
    const items = asObjects(value);
    if (items.length > 0 && items.every(isCall))
      return { body: inMessage({ tool_calls: value }), at: [...MESSAGE_AT, 'tool_calls'] };
    return items[0]?.finish_reason !== undefined && isObject(items[0].message)
      ? { body: { choices: value }, at: ['choices'] }
      : undefined;
  }
  const body = asObject(value);
  if (Array.isArray(body.choices) || body.object === 'chat.completion') return { body, at: [] };
  if (isObject(body.message) && body.finish_reason !== undefined)
    return { body: { choices: [body] }, at: ['choices', 0] };
  const isMessage =
    hasAny(body, ['tool_calls', 'function_call']) ||
    (body.role === 'assistant' && !body.type && !Array.isArray(body.content));
  if (isMessage && !hasAny(body, ['messages', 'functions'])) return { body: inMessage(body), at: MESSAGE_AT };
  return isCall(body) ? { body: inMessage({ tool_calls: [body] }), at: [...MESSAGE_AT, 'tool_calls', 0] } : undefined;
}

function readChoice(body: JsonObject, choice: JsonObject, index: number): Reply {
  const at = ['choices', index];
  const message = asObject(choice.message);
  const parts = readMessageParts(message, [...at, 'message']);
  const signal = asString(choice.finish_reason) ?? null;
  const error = readError({ error: body.error ?? choice.error });
  const stop = textOf(parts, 'refusal') ? 'refused' : (STOPS.get(signal?.toLowerCase() ?? '') ?? 'unknown');
  return {
    id: asText(body.id),
    model: asText(body.model),
    parts,
    stop: error ? 'failed' : stop,
    signal,
    signalAt: [...at, 'finish_reason'],
    usage: readUsage(body.usage, 'prompt_tokens', 'completion_tokens'),
    error,
    envelopes: [
      native(body, [], ['id', 'object', 'created', 'model', 'usage', at.join('.')]),
      native(choice, at, ['index', 'finish_reason', 'message']),
      native(message, [...at, 'message'], MESSAGE_KEYS),
    ],
  };
}

export function readReply(body: JsonObject): Reply {
  const [first = {}, ...others] = asObjects(body.choices);
  const alternatives = others.map((choice, index) => readChoice(body, choice, index + 1));
  return { alternatives, ...readChoice(body, first, 0) };
}

/** A reply has one text. Pieces that do not run on from each other become its paragraphs. */
const joined = (texts: readonly TextPart[]): string =>
  texts
    .map(({ text }, index) =>
      /\S$/.test(texts[index - 1]?.text.slice(-1) ?? '') && /^[\p{L}\p{N}]/u.test(text) ? `\n\n${text}` : text,
    )
    .join('');

export function writeReply({ id, model, parts, stop, usage }: ReplyToWrite): Written {
  const trace = new Trace('chat');
  const texts = partsOfType(parts, 'text');
  for (const { at } of texts) trace.link(at, [...MESSAGE_AT, 'content']);
  const message = writeAssistant(trace, parts, MESSAGE_AT, joined(texts));
  return trace.finish({
    id: `chatcmpl-${id}`,
    object: 'chat.completion',
    created: 0,
    model,
    choices: [{ index: 0, finish_reason: SIGNALS[stop] ?? 'stop', message }],
    usage: writeUsage(usage, 'prompt_tokens', 'completion_tokens'),
  });
}

export function ownTurn(body: JsonObject): Json[] {
  const message = asObject(asObjects(body.choices)[0]?.message);
  // `parsed` and `parsed_arguments` are the SDK's own. An empty list of calls is refused, though some servers send one.
  const calls = asObjects(message.tool_calls).map((call) =>
    isObject(call.function) ? { ...call, function: omit(call.function, ['parsed_arguments']) } : call,
  );
  return [{ ...omit(message, ['parsed']), tool_calls: unlessEmpty(calls) }];
}

export const writeResults = (results: readonly ResultPart[]): Json[] =>
  results.map((result) => writeResult(new Trace('chat'), result, []));
