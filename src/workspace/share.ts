import { runMasking } from '../workers/masking';
import { MAX_LINK_STATE_BYTES } from './link';
import { withoutCertainSecrets, withoutProbableSecrets, type PlacedSecret } from './mask';
import { VERSION } from './migrate';
import { isLarge } from './texts';
import type { Workspace } from './workspace';

/** In base64 this stays under the 2 MB that Chrome allows an address. */
const MAX_PACKED_BYTES = 1_490_000;

function toBase64Url(bytes: Uint8Array): string {
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
  return btoa(binary).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** The URL fragment that holds a workspace, or none if it is too large for a link that can be opened. */
export async function toFragment(workspace: Workspace): Promise<string | undefined> {
  const json = await runMasking(isLarge(workspace), (api) => api.toJson(workspace));
  if (json.size > MAX_LINK_STATE_BYTES) return undefined;
  const reader = json.stream().pipeThrough(new CompressionStream('deflate-raw')).getReader();
  const chunks: BlobPart[] = [];
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > MAX_PACKED_BYTES) return reader.cancel().then(() => undefined);
    chunks.push(next.value);
  }
  return `#v${VERSION}.${toBase64Url(new Uint8Array(await new Blob(chunks).arrayBuffer()))}`;
}

export const toFile = (workspace: Workspace): Promise<Blob> =>
  runMasking(isLarge(workspace), (api) => api.toJson({ toolwire: VERSION, workspace }, 2));

/** The user's own copy, which holds what a draft would. */
export async function toBackup(workspace: Workspace, liveKeys: readonly string[]): Promise<Blob> {
  const { state, secrets } = await withoutCertainSecrets(workspace, liveKeys);
  return toFile({ ...state, masked: state.masked || secrets.length > 0 });
}

export interface Shared {
  /** As the reader gets it. */
  workspace: Workspace;
  /** Those that were masked, and those that were kept. */
  secrets: PlacedSecret[];
  /** Those that can still be read. Nothing may be shared while there are any. */
  remaining: PlacedSecret[];
}

export async function prepareToShare(
  workspace: Workspace,
  liveKeys: readonly string[],
  kept: readonly string[] = [],
): Promise<Shared> {
  const { state, secrets, remaining } = await withoutProbableSecrets(workspace, liveKeys, kept);
  const masked = state.masked || secrets.some(({ value }) => !kept.includes(value));
  return { workspace: { ...state, masked }, secrets, remaining };
}
