import type { Path } from '../../json/path';
import type { JsonObject } from '../../json/value';
import type { FilePart, ReasoningPart, ResultPart } from '../../model/conversation';
import { plainTextOf, webUrlOf } from '../common/files';
import type { Trace } from '../common/trace';
import { argumentsObject, writeContent, type PartWriter } from '../common/write-parts';
import { vendor } from './vendor';

const INLINE_TYPES = /^(?:image\/(?:jpeg|png|gif|webp)|application\/pdf)$/;

function writeSource(trace: Trace, file: FilePart): JsonObject | undefined {
  const { fileId, storedBy, mediaType = '', data } = file;
  const text = plainTextOf(trace, file);
  if (text !== undefined) return { type: 'text', media_type: 'text/plain', data: text };
  if (fileId) return storedBy === vendor.name ? { type: 'file', file_id: fileId } : undefined;
  if (webUrlOf(file)) return { type: 'url', url: file.url };
  return data !== undefined && INLINE_TYPES.test(mediaType)
    ? { type: 'base64', media_type: mediaType, data }
    : undefined;
}

function writeFile(trace: Trace, file: FilePart, at: Path): JsonObject | undefined {
  const source = writeSource(trace, file);
  if (file.kind === 'image') return source && { type: 'image', source };
  return file.kind === 'document' && source
    ? { type: 'document', source, title: trace.take(file, 'name', [...at, 'title']) }
    : undefined;
}

export const writeThinking = ({ text, signature, isRedacted }: ReasoningPart): JsonObject =>
  isRedacted ? { type: 'redacted_thinking', data: signature } : { type: 'thinking', thinking: text, signature };

const writeResult = (trace: Trace, { callId, content, isError }: ResultPart, at: Path): JsonObject => ({
  type: 'tool_result',
  tool_use_id: callId,
  content: writeContent(trace, content, [...at, 'content'], writeBlock),
  is_error: isError || undefined,
});

export const writeBlock: PartWriter = (trace, part, at) => {
  switch (part.type) {
    case 'text':
    case 'refusal':
      if (part.text.trim()) return { type: 'text', text: part.text };
      trace.explainLoss(part.at, 'A blank text is refused here.');
      return undefined;
    case 'file':
      return writeFile(trace, part, at);
    case 'reasoning':
      return part.signature && part.signedBy === vendor.name ? writeThinking(part) : undefined;
    case 'call':
      return { type: 'tool_use', id: part.id, name: part.name, input: argumentsObject(trace, part) };
    case 'result':
      return writeResult(trace, part, at);
    case 'opaque':
      return undefined;
  }
};
