import type { Path } from '../../json/path';
import {
  asNumber,
  asObject,
  asString,
  asText,
  isObject,
  isPresent,
  type Json,
  type JsonObject,
} from '../../json/value';
import { textPart, type FilePart, type Part, type ResultPart, type TextPart } from '../../model/conversation';
import type { Usage } from '../../model/reply';
import { dataUrlOf, readFileUrl } from '../common/files';
import type { Trace } from '../common/trace';
import { openai } from './vendor';

// The content that Chat Completions and Responses spell alike, but for nesting and key names.

const BREAKPOINT = 'prompt_cache_breakpoint';

export function withBreakpoint<Read extends TextPart | FilePart>(part: Read, raw: JsonObject): Read {
  if (!isPresent(raw[BREAKPOINT])) return part;
  return {
    ...part,
    cacheBreakpoint: raw[BREAKPOINT],
    origins: { ...part.origins, cacheBreakpoint: [...part.at, BREAKPOINT] },
  };
}

export const writeBreakpoint = (trace: Trace, part: TextPart | FilePart, at: Path): JsonObject => ({
  [BREAKPOINT]: trace.take(part, 'cacheBreakpoint', [...at, BREAKPOINT]),
});

/** A file from the object at `at`, which has its contents, its address or its id. */
export function readFile(kind: FilePart['kind'], fields: JsonObject, at: Path): Omit<FilePart, 'at'> {
  const url = asString(fields.file_data ?? fields.file_url ?? fields.image_url ?? fields.url);
  // `file_data` may be bare base64.
  const isBare = isPresent(fields.file_data) && !asText(fields.file_data).startsWith('data:');
  return {
    type: 'file',
    kind,
    ...(isBare && { data: url, mediaType: 'application/pdf' }),
    ...(!isBare && url ? readFileUrl(url) : {}),
    fileId: asString(fields.file_id),
    storedBy: openai.name,
    name: asString(fields.filename),
    detail: asString(fields.detail),
    origins: { name: [...at, 'filename'], detail: [...at, 'detail'] },
  };
}

export const ownFileId = ({ fileId, storedBy }: FilePart): string | undefined =>
  storedBy === openai.name ? fileId : undefined;

/** The fields of a PDF or of an uploaded file. */
export function writeDocument(trace: Trace, file: FilePart, at: Path): JsonObject | undefined {
  if (ownFileId(file)) return { file_id: file.fileId };
  if (file.data === undefined) return undefined;
  if (!file.name) trace.added([...at, 'filename'], 'A file needs a name here.');
  const name =
    trace.take(file, 'name', [...at, 'filename']) ??
    (file.mediaType === 'application/pdf' ? 'document.pdf' : 'document');
  return { filename: name, file_data: dataUrlOf(file) };
}

/** A result's content. There is no error flag, so a failure has to say so in its text. */
export function resultContent(trace: Trace, { content, isError, at }: ResultPart): Part[] {
  if (!isError) return content;
  trace.changed(at, 'There is no error flag here, so only the text says that the tool failed.');
  const [first, ...others] = content;
  if (first?.type !== 'text') return [textPart('Error'), ...content];
  return /^\W*error/i.test(first.text) ? content : [{ ...first, text: `Error: ${first.text}` }, ...others];
}

export function readUsage(usage: Json | undefined, input: string, output: string): Usage | undefined {
  if (!isObject(usage)) return undefined;
  return {
    input: asNumber(usage[input]) ?? 0,
    output: asNumber(usage[output]) ?? 0,
    cached: asNumber(asObject(usage[`${input}_details`]).cached_tokens),
    reasoning: asNumber(asObject(usage[`${output}_details`]).reasoning_tokens),
  };
}

export const writeUsage = (usage: Usage | undefined, input: string, output: string): JsonObject | undefined =>
  usage && {
    [input]: usage.input,
    [`${input}_details`]: usage.cached ? { cached_tokens: usage.cached } : undefined,
    [output]: usage.output,
    [`${output}_details`]: usage.reasoning ? { reasoning_tokens: usage.reasoning } : undefined,
    total_tokens: usage.input + usage.output,
  };
