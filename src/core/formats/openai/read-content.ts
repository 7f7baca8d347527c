import type { Path } from '../../json/path';
import { asString, asText, isPresent, type JsonObject } from '../../json/value';
import type { FilePart, TextPart } from '../../model/conversation';
import { readFileUrl } from '../common/files';
import { BREAKPOINT } from './content';
import { openai } from './vendor';

export function withBreakpoint<Read extends TextPart | FilePart>(part: Read, raw: JsonObject): Read {
  if (!isPresent(raw[BREAKPOINT])) return part;
  return {
    ...part,
    cacheBreakpoint: raw[BREAKPOINT],
    origins: { ...part.origins, cacheBreakpoint: [...part.at, BREAKPOINT] },
  };
}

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
