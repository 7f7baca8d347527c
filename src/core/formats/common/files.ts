import type { FilePart } from '../../model/conversation';
import type { Trace } from './trace';

const DATA_URL = /^data:([^;,]*)[^,]*;base64,/;

/** A web address, or the contents that a `data:` URL holds. */
export function readFileUrl(url: string): Pick<FilePart, 'url' | 'data' | 'mediaType'> {
  const inline = DATA_URL.exec(url);
  return inline ? { mediaType: inline[1], data: url.slice(inline[0].length) } : { url };
}

export const dataUrlOf = ({ mediaType = 'application/octet-stream', data }: FilePart): string | undefined =>
  data === undefined ? undefined : `data:${mediaType};base64,${data}`;

/** An address that any provider can fetch, unlike one in a vendor's own storage. */
export const webUrlOf = ({ url }: FilePart): string | undefined => (/^https?:/.test(url ?? '') ? url : undefined);

export function kindOfMedia(mediaType = ''): FilePart['kind'] {
  const [kind] = mediaType.split('/');
  return kind === 'image' || kind === 'audio' || kind === 'video' ? kind : 'document';
}

/** The bytes, or nothing for a text that is not base64. */
export function bytesOfBase64(text: string): Uint8Array | undefined {
  try {
    const binary = atob(text);
    const bytes = new Uint8Array(binary.length);
    // `Uint8Array.from` is many times slower.
    for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
    return bytes;
  } catch {
    return undefined;
  }
}

/** The words of a plain-text document, which a format with no such documents can take as text. */
export function plainTextOf(trace: Trace, { plainText, data, mediaType = '', at }: FilePart): string | undefined {
  const bytes = data !== undefined && mediaType.startsWith('text/') ? bytesOfBase64(data) : undefined;
  if (!bytes) return plainText;
  trace.changed(at, 'This text file is sent as its text, and not in base64.');
  return new TextDecoder().decode(bytes);
}
