import type { Path } from '../../json/path';
import { isObject, type JsonObject } from '../../json/value';
import type { FilePart, ReasoningPart, ResultPart } from '../../model/conversation';
import { fingerprint } from '../../words';
import type { Trace } from '../common/trace';
import { argumentsObject, writeSomeParts, type PartWriter } from '../common/write-parts';
import type { Family } from './families';
import { DOCUMENT_TYPES } from './read-message';
import { vendor } from './vendor';

const MEDIA_FORMATS = /^(?:image\/(png|jpeg|gif|webp)|video\/(mp4|webm|mpeg)|audio\/(wav|mpeg|flac|ogg))$/;

function formatOf({ kind, mediaType = '' }: FilePart): string | undefined {
  if (kind === 'document') return [...DOCUMENT_TYPES].find(([, type]) => type === mediaType)?.[0];
  return mediaType === 'audio/mpeg' ? 'mp3' : MEDIA_FORMATS.exec(mediaType)?.slice(1).find(Boolean);
}

/** A document's name is unique in a request, and has only letters, digits, spaces, hyphens and brackets. */
function nameOf(trace: Trace, file: FilePart, at: Path): string {
  const given = trace.take(file, 'name', at);
  const name = given?.replace(/[^A-Za-z\d ()[\]-]+/g, '-') ?? `Document ${fingerprint(at.join())}`;
  if (given === undefined) trace.added(at, 'A document needs a name here.');
  else if (name !== given)
    trace.changed(
      file.origins?.name,
      'The name of a document has only letters, digits, spaces, hyphens and brackets here.',
    );
  return name;
}

function sourceOf({ data, plainText, fileId, storedBy }: FilePart): JsonObject | undefined {
  if (fileId) return storedBy === vendor.name ? { s3Location: { uri: fileId } } : undefined;
  return (data ?? plainText) === undefined ? undefined : { bytes: data, text: plainText };
}

function writeFile(trace: Trace, file: FilePart, at: Path): JsonObject | undefined {
  const format = formatOf(file);
  const source = sourceOf(file);
  if (!format || !source) return undefined;
  return {
    [file.kind]: {
      format,
      name: file.kind === 'document' ? nameOf(trace, file, [...at, 'document', 'name']) : undefined,
      source,
    },
  };
}

export const writeReasoning = ({ text, signature, isRedacted }: ReasoningPart): JsonObject => ({
  reasoningContent: isRedacted ? { redactedContent: signature } : { reasoningText: { text, signature } },
});

function writeResult(trace: Trace, result: ResultPart, at: Path, family: Family): JsonObject {
  const { callId, content, value, isError } = result;
  const write: PartWriter = (inner, part, to) =>
    part === content[0] && isObject(value) ? { json: value } : blockWriter(family)(inner, part, to);
  const blocks = writeSomeParts(trace, content, [...at, 'toolResult', 'content'], write);
  if (isError && family.refusesStatus)
    trace.changed(result.at, 'This model takes no `status`, so only the text says that the tool failed.');
  const status = isError && !family.refusesStatus ? 'error' : undefined;
  // A failure may not be empty.
  return {
    toolResult: { toolUseId: callId, content: blocks.length === 0 && isError ? [{ text: 'Error' }] : blocks, status },
  };
}

export const blockWriter =
  (family: Family): PartWriter =>
  (trace, part, at) => {
    switch (part.type) {
      case 'text':
      case 'refusal':
        if (part.text.trim()) return { text: part.text };
        trace.explainLoss(part.at, 'A blank text is refused here.');
        return undefined;
      case 'file':
        return writeFile(trace, part, at);
      case 'reasoning':
        return family.isClaude && part.signature && part.signedBy === 'Anthropic' ? writeReasoning(part) : undefined;
      case 'call':
        return { toolUse: { toolUseId: part.id, name: part.name, input: argumentsObject(trace, part) } };
      case 'result':
        return writeResult(trace, part, at, family);
      case 'opaque':
        return undefined;
    }
  };
