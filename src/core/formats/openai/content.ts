import type { Path } from '../../json/path';
import type { JsonObject } from '../../json/value';
import { textPart, type FilePart, type Part, type ResultPart, type TextPart } from '../../model/conversation';
import { dataUrlOf } from '../common/files';
import type { Trace } from '../common/trace';
import { openai } from './vendor';

// The content that Chat Completions and Responses spell alike, but for nesting and key names.

export const BREAKPOINT = 'prompt_cache_breakpoint';

export const writeBreakpoint = (trace: Trace, part: TextPart | FilePart, at: Path): JsonObject => ({
  [BREAKPOINT]: trace.take(part, 'cacheBreakpoint', [...at, BREAKPOINT]),
});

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
