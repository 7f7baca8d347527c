import {
  asNumber,
  asObject,
  asObjects,
  asString,
  asText,
  isObject,
  isPresent,
  mapMembers,
  withoutNulls,
  type Json,
  type JsonObject,
} from '../../json/value';
import { partsOfType, type Part, type ResultPart } from '../../model/conversation';
import type { Reply, ReplyToWrite, Stop, Usage } from '../../model/reply';
import { parseJson } from '../../text/parse-json';
import { readError } from '../common/read-error';
import { Trace } from '../common/trace';
import { writeParts, type PartWriter } from '../common/write-parts';
import type { Adopted, Written } from '../wire-format';
import { field, keyIn, spellings } from './keys';
import { hasOwnPart, native, readParts } from './read-message';
import { writeModelParts, writePart } from './write-message';

const CONTENT_AT = ['candidates', 0, 'content'];
const REPLY_KEYS = spellings(
  'candidates.0',
  'usageMetadata',
  'modelVersion',
  'responseId',
  'createTime',
  'sdkHttpResponse',
);
const CANDIDATE_KEYS = spellings('content', 'finishReason', 'index');

/** Vertex sends enums as numbers when it is asked to. */
const NUMBERED = ['FINISH_REASON_UNSPECIFIED', 'STOP', 'MAX_TOKENS', 'SAFETY', 'RECITATION', 'OTHER'];

const STOPS: [signals: RegExp, stop: Stop][] = [
  [/^$/, 'missing'],
  [/^STOP$/, 'done'],
  [/^(?:MAX_TOKENS|CONTINUATION)$/, 'cut-off'],
  [/^(?:MALFORMED_\w+|UNEXPECTED_TOOL_CALL|TOO_MANY_TOOL_CALLS|MISSING_THOUGHT_SIGNATURE)$/, 'failed'],
  [
    /SAFETY|RECITATION|PROHIBITED_CONTENT|^(?:LANGUAGE|BLOCKLIST|SPII|MODEL_ARMOR|ESCALATION|PUP_LIMITED_DISABLED)$/,
    'filtered',
  ],
];

const SIGNALS: Partial<Record<Stop, string>> = { 'cut-off': 'MAX_TOKENS', refused: 'SAFETY', filtered: 'SAFETY' };

/** Whether this is a reply, or a chunk of a streamed one, which has the same shape. */
export const isResponse = (body: JsonObject): boolean =>
  asObjects(body.candidates).some(
    (candidate) => isObject(candidate.content) || isPresent(field(candidate, 'finishReason')),
  ) ||
  ((isObject(body.usageMetadata) || isObject(field(body, 'promptFeedback'))) &&
    !isPresent(body.choices ?? body.content));

export function adoptReply(value: Json): Adopted | undefined {
  const withParts = (parts: Json): JsonObject => ({ candidates: [{ content: { role: 'model', parts } }] });
  if (Array.isArray(value))
    return hasOwnPart(value) ? { body: withParts(value), at: [...CONTENT_AT, 'parts'] } : undefined;
  const body = asObject(value);
  if (isResponse(body)) return { body, at: [] };
  if (asObject(body.content).role === 'model') return { body: { candidates: [body] }, at: ['candidates', 0] };
  if (body.role === 'model' && Array.isArray(body.parts))
    return { body: { candidates: [{ content: body }] }, at: CONTENT_AT };
  return hasOwnPart([body]) ? { body: withParts([body]), at: [...CONTENT_AT, 'parts', 0] } : undefined;
}

function readUsage(usage: JsonObject): Usage {
  const count = (key: string): number | undefined => asNumber(field(usage, key));
  const reasoning = count('thoughtsTokenCount');
  return {
    input: count('promptTokenCount') ?? 0,
    output: (count('candidatesTokenCount') ?? 0) + (reasoning ?? 0),
    cached: count('cachedContentTokenCount'),
    reasoning,
  };
}

function stopOf(signal: string | null, parts: readonly Part[]): Stop {
  const [, stop = 'unknown'] = STOPS.find(([signals]) => signals.test(signal ?? '')) ?? [];
  // A turn with calls ends with `STOP` too.
  return stop === 'done' && partsOfType(parts, 'call').length > 0 ? 'calls' : stop;
}

function readCandidate(body: JsonObject, candidate: JsonObject, index: number): Reply {
  const at = ['candidates', index];
  const parts = readParts(asObject(candidate.content).parts, [...at, 'content', 'parts']);
  const reason = field(candidate, 'finishReason');
  const signal = (typeof reason === 'number' ? (NUMBERED[reason] ?? String(reason)) : asString(reason)) ?? null;
  const blocked = asString(field(asObject(field(body, 'promptFeedback')), 'blockReason'));
  const stop = blocked ? 'filtered' : stopOf(signal, parts);
  const usage = field(body, 'usageMetadata');
  return {
    id: asText(field(body, 'responseId')),
    model: asText(field(body, 'modelVersion')),
    parts,
    stop,
    signal,
    signalAt: [...at, keyIn(candidate, 'finishReason')],
    detail: blocked
      ? `the prompt was blocked: ${blocked}`
      : (stop !== 'calls' && asString(field(candidate, 'finishMessage'))) || undefined,
    usage: isObject(usage) ? readUsage(usage) : undefined,
    error: readError({ error: body.error }),
    envelopes: [native(body, [], REPLY_KEYS), native(candidate, at, CANDIDATE_KEYS)],
  };
}

export function readReply(body: JsonObject): Reply {
  const [first = {}, ...others] = asObjects(body.candidates);
  const alternatives = others.map((candidate, index) => readCandidate(body, candidate, index + 1));
  return { ...readCandidate(body, first, 0), alternatives };
}

/** Reasoning is shown as a summary. A call that was cut off is not sent. */
const partWriter =
  (stop: Stop): PartWriter =>
  (trace, part, at) => {
    if (part.type === 'reasoning') return { text: part.text, thought: true };
    const isCutCall = part.type === 'call' && stop === 'cut-off' && parseJson(part.argsText) === undefined;
    return isCutCall ? undefined : writePart(trace, part, at);
  };

export function writeReply({ id, model, parts, stop, usage }: ReplyToWrite): Written {
  const trace = new Trace('gemini');
  const written = writeModelParts(trace, parts, [...CONTENT_AT, 'parts'], partWriter(stop));
  return trace.finish({
    candidates: [{ content: { role: 'model', parts: written }, finishReason: SIGNALS[stop] ?? 'STOP', index: 0 }],
    usageMetadata: usage && {
      promptTokenCount: usage.input,
      cachedContentTokenCount: usage.cached || undefined,
      candidatesTokenCount: usage.output - (usage.reasoning ?? 0),
      thoughtsTokenCount: usage.reasoning || undefined,
      totalTokenCount: usage.input + usage.output,
    },
    modelVersion: model,
    responseId: id,
  });
}

/** The Python SDK prints every field that is not set as `None`. */
export function ownTurn(body: JsonObject): Json[] {
  const setFields = (part: JsonObject): JsonObject =>
    mapMembers(withoutNulls(part), (value) => (isObject(value) ? withoutNulls(value) : value));
  return [{ role: 'model', parts: asObjects(asObject(asObjects(body.candidates)[0]?.content).parts).map(setFields) }];
}

export const writeUserParts = (parts: readonly Part[]): JsonObject[] =>
  writeParts(new Trace('gemini'), parts, [], writePart);

export const writeResults = (results: readonly ResultPart[]): Json[] =>
  results.length === 0 ? [] : [{ role: 'user', parts: writeUserParts(results) }];
