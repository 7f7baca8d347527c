import { VERSION } from './migrate';
import { UnreadableError } from './unreadable';
import { openSaved, type Workspace } from './workspace';

const MEGABYTE = 1024 * 1024;
/** Above the largest paste and tool list together, and far below what a small link can inflate to. */
export const MAX_LINK_STATE_BYTES = 32 * MEGABYTE;
export const MAX_FILE_BYTES = 128 * MEGABYTE;

const STATE_LINK = /^#v(\d+)\.(.*)$/s;
const DAMAGED = 'This link is damaged or cut short. Chat apps often cut long links: ask for the workspace as a file.';

export const tooLarge = (source: string, limit: number): UnreadableError =>
  new UnreadableError(`${source} holds over ${limit / MEGABYTE} MB, which is the limit.`);

const fromBase64Url = (text: string): Uint8Array<ArrayBuffer> =>
  Uint8Array.from(atob(text.replaceAll('-', '+').replaceAll('_', '/')), (byte) => byte.charCodeAt(0));

/** Feeds the inflater in small pieces, so that the limit is noticed long before memory is used. */
async function inflate(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  const PIECE = 4096;
  let fed = 0;
  let size = 0;
  const pieces = new ReadableStream<BufferSource>({
    pull(controller) {
      if (fed >= bytes.length) return controller.close();
      controller.enqueue(bytes.subarray(fed, fed + PIECE));
      fed += PIECE;
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream('deflate-raw')).getReader();
  const chunks: BlobPart[] = [];
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > MAX_LINK_STATE_BYTES) throw tooLarge('This link', MAX_LINK_STATE_BYTES);
    chunks.push(next.value);
  }
  return new Blob(chunks).text();
}

/** Rejects only with `UnreadableError`. */
export async function fromFragment(fragment: string): Promise<Workspace> {
  const [, version = '', payload = ''] = STATE_LINK.exec(fragment) ?? [];
  if (Number(version) > VERSION) return openSaved(Number(version), undefined, 'link');
  try {
    // Mail wraps long lines, and a link at the end of a sentence picks up its full stop.
    const clean = payload.replace(/%(?:20|0A|0D)|\s/gi, '').replace(/(?:[.,;:!?)\]>"']|%3E|%22){1,4}$/i, '');
    return openSaved(Number(version), JSON.parse(await inflate(fromBase64Url(clean))), 'link');
  } catch (error) {
    throw error instanceof UnreadableError ? error : new UnreadableError(DAMAGED);
  }
}

export const isWorkspaceFile = (text: string): boolean => /^\s*\{\s*"toolwire"\s*:/.test(text);

/** Throws only `UnreadableError`. */
export function fromFile(text: string): Workspace {
  let saved: { toolwire?: unknown; workspace?: unknown } | null;
  try {
    saved = JSON.parse(text) as typeof saved;
  } catch {
    throw new UnreadableError('This file is not a Toolwire workspace, or is cut short.');
  }
  return openSaved(saved?.toolwire, saved?.workspace, 'file');
}
