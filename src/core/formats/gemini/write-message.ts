import { lookup } from 'mrmime';
import type { Path } from '../../json/path';
import { isObject, unlessEmpty, type JsonObject } from '../../json/value';
import {
  partsOfType,
  type CallPart,
  type FilePart,
  type Part,
  type ResultPart,
  type TextPart,
} from '../../model/conversation';
import { parseJson } from '../../text/parse-json';
import { webUrlOf } from '../common/files';
import type { Trace } from '../common/trace';
import { argumentsObject, ownRaw, writeParts, type PartWriter } from '../common/write-parts';
import { vendor } from './vendor';

/** The documented value for a call that no Gemini model made. */
export const NO_SIGNATURE = 'skip_thought_signature_validator';

const MEDIA_TYPES = { image: 'image/jpeg', document: 'application/pdf', audio: 'audio/mpeg', video: 'video/mp4' };

function writeFile(trace: Trace, file: FilePart, at: Path): JsonObject | undefined {
  if (file.plainText !== undefined) return { text: file.plainText };
  const fileUri = file.storedBy === vendor.name ? file.fileId : webUrlOf(file);
  if (file.data === undefined && !fileUri) return undefined;
  const byName = lookup(fileUri?.replace(/[?#].*/, '') ?? '');
  const mimeType = trace.take(file, 'mediaType', at) ?? byName ?? MEDIA_TYPES[file.kind];
  if (!file.mediaType) trace.changed(file.at, `A file needs a media type here, so \`${mimeType}\` was assumed.`);
  return fileUri ? { fileData: { mimeType, fileUri } } : { inlineData: { mimeType, data: file.data } };
}

/** A result must be an object. Text that is not one goes under `output`, or under `error` for a failure. */
function responseOf(trace: Trace, { content, value, isError }: ResultPart, at: Path): JsonObject {
  const texts = partsOfType(content, 'text');
  for (const part of texts) trace.link(part.at, at);
  const [only, ...others] = texts.map(({ text }) => text);
  const data = value ?? (others.length === 0 ? parseJson(only ?? '') : undefined);
  if (isObject(data) && isError === Boolean(data.error)) return data;
  return { [isError ? 'error' : 'output']: others.length > 0 ? texts.map(({ text }) => text) : (only ?? '') };
}

function writeResult(trace: Trace, result: ResultPart, at: Path): JsonObject {
  const to = [...at, 'functionResponse'];
  const files = partsOfType(result.content, 'file').filter(({ plainText }) => plainText === undefined);
  const parts = unlessEmpty(writeParts(trace, files, [...to, 'parts'], writePart));
  return {
    functionResponse: {
      id: result.callId || undefined,
      name: result.name,
      response: responseOf(trace, result, [...to, 'response']),
      parts,
    },
  };
}

const ownSignature = (trace: Trace, part: CallPart | TextPart, at: Path): string | undefined =>
  part.signedBy === vendor.name ? trace.take(part, 'signature', [...at, 'thoughtSignature']) : undefined;

export const writePart: PartWriter = (trace, part, at) => {
  switch (part.type) {
    case 'text':
      return part.text || part.signature
        ? { text: part.text, thoughtSignature: ownSignature(trace, part, at) }
        : undefined;
    case 'refusal':
      return { text: part.text };
    case 'file':
      return writeFile(trace, part, at);
    case 'call': {
      const functionCall = { id: part.id || undefined, name: part.name, args: argumentsObject(trace, part) };
      return { functionCall, thoughtSignature: ownSignature(trace, part, at) };
    }
    case 'result':
      return writeResult(trace, part, at);
    default:
      return ownRaw(trace, part, at);
  }
};

/** A model's parts. From Gemini 3 on, the first call of a turn must have a signature. */
export function writeModelParts(trace: Trace, parts: readonly Part[], at: Path, write = writePart): JsonObject[] {
  const written = writeParts(trace, parts, at, write);
  const index = written.findIndex(({ functionCall }) => functionCall);
  const first = written[index];
  if (!first || first.thoughtSignature) return written;
  trace.added(
    [...at, index, 'thoughtSignature'],
    'No Gemini model signed this call, so it gets the value that turns the check off.',
  );
  return written.with(index, { ...first, thoughtSignature: NO_SIGNATURE });
}
