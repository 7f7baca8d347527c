import type { Path } from '../../json/path';
import { unlessEmpty, type Json, type JsonObject } from '../../json/value';
import { partsOfType, textOf, type FilePart, type Part, type ResultPart } from '../../model/conversation';
import { dataUrlOf, plainTextOf, webUrlOf } from '../common/files';
import type { Trace } from '../common/trace';
import { writeContent, writeParts, type PartWriter } from '../common/write-parts';
import { resultContent, writeBreakpoint, writeDocument } from '../openai/content';

const AUDIO_FORMATS = new Map([
  ['audio/wav', 'wav'],
  ['audio/x-wav', 'wav'],
  ['audio/mpeg', 'mp3'],
  ['audio/mp3', 'mp3'],
]);

function writeFile(trace: Trace, file: FilePart, at: Path): JsonObject | undefined {
  const text = plainTextOf(trace, file);
  if (text !== undefined) return { type: 'text', text };
  if (file.kind === 'document') {
    const fields = writeDocument(trace, file, [...at, 'file']);
    return fields && { type: 'file', file: fields };
  }
  const format = AUDIO_FORMATS.get(file.mediaType ?? '');
  if (format && file.data) return { type: 'input_audio', input_audio: { data: file.data, format } };
  const url = dataUrlOf(file) ?? webUrlOf(file);
  if (file.kind !== 'image' || !url) return undefined;
  const detail = file.detail === 'original' ? undefined : trace.take(file, 'detail', [...at, 'image_url', 'detail']);
  return { type: 'image_url', image_url: { url, detail } };
}

export const writeText: PartWriter = (trace, part, at) =>
  part.type === 'text' ? { type: 'text', text: part.text, ...writeBreakpoint(trace, part, at) } : undefined;

export const writeUserPart: PartWriter = (trace, part, at) => {
  if (part.type !== 'file') return writeText(trace, part, at);
  const written = writeFile(trace, part, at);
  return written && { ...written, ...writeBreakpoint(trace, part, at) };
};

const writeCall: PartWriter = (_, part) => {
  if (part.type !== 'call') return undefined;
  const { id, name, argsText } = part;
  return part.style === 'freeform'
    ? { id, type: 'custom', custom: { name, input: argsText } }
    : { id, type: 'function', function: { name, arguments: argsText } };
};

/** An assistant's message around its `content`, which requests and replies write in different ways. */
export function writeAssistant(trace: Trace, parts: readonly Part[], at: Path, content: Json): JsonObject {
  const calls = writeParts(trace, partsOfType(parts, 'call'), [...at, 'tool_calls'], writeCall);
  for (const refusal of partsOfType(parts, 'refusal')) trace.link(refusal.at, [...at, 'refusal']);
  const refusal = textOf(parts, 'refusal') || undefined;
  const isSilent = content === '' && (calls.length > 0 || refusal !== undefined);
  return { role: 'assistant', content: isSilent ? null : content, refusal, tool_calls: unlessEmpty(calls) };
}

/** A tool message holds only text. The request puts a result's files into a user message after it. */
export function writeResult(trace: Trace, result: ResultPart, at: Path): JsonObject {
  const parts = resultContent(trace, result).filter(({ type }) => type !== 'file');
  const content = writeContent(trace, parts, [...at, 'content'], writeText);
  return result.style === 'legacy'
    ? { role: 'function', name: result.name, content }
    : { role: 'tool', tool_call_id: result.callId, content };
}
