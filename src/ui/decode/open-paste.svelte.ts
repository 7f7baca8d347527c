import { SvelteMap } from 'svelte/reactivity';
import { MAX_PASTE_LENGTH } from '../../core/limits';
import { resultsToKeep } from '../../views/decode/typed-results';
import { isWorkspaceFile } from '../../workspace/link';
import { newId } from '../../workspace/new-id';
import { store } from '../../workspace/store.svelte';
import { createWorkspace, type WorkspaceInput } from '../../workspace/workspace';
import { openFile } from '../parts/files';
import { decoding } from './decoding.svelte';
import type { Sample } from './samples';

const MEGABYTE = 1024 * 1024;
/** A larger paste would make each save of the draft slow. */
export const MAX_SAVED_SIZE = 20 * MEGABYTE;
const PIECE_LENGTH = 2 * MEGABYTE;

/** Pastes that are too large to save. They stay in this tab, and the workspace holds only their ids. */
export const heldFiles = new SvelteMap<string, Blob>();
/** How often a sample or a file has taken the place of the paste. Undo does not go back past that. */
export const opened = $state({ count: 0 });
let lastSample: string | undefined;

export const megabytes = (size: number): string => `${Number((size / MEGABYTE).toFixed(1))} MB`;

const setDecode = (decode: WorkspaceInput['decode']): void =>
  store.update({ decode: createWorkspace({ decode }).decode });

/** Choices made about one paste do not fit the next. What was typed or picked by hand survives an edit. */
export function editPaste(paste: string): void {
  const { tab, mode, models, server, results } = store.workspace.decode;
  const kept = resultsToKeep(results, decoding.detail?.calls ?? [], paste);
  setDecode(paste ? { paste, tab, mode, models, server, results: kept } : {});
}

/** A paste that a sample or a file replaces is kept among the earlier workspaces. */
function replacePaste(decode: WorkspaceInput['decode']): void {
  const { paste, file } = store.workspace.decode;
  if (file || (paste !== '' && paste !== lastSample)) store.keepCopy();
  opened.count++;
  setDecode(decode);
}

export async function openSample({ paste: given }: Sample): Promise<void> {
  try {
    const paste = typeof given === 'string' ? given : await given();
    replacePaste({ paste });
    lastSample = paste;
  } catch {
    store.notice = 'The sample could not be loaded. Check the connection and try again.';
  }
}

function refuses(name: string, size: number): boolean {
  if (size <= MAX_PASTE_LENGTH) return false;
  store.notice = `${name} is over ${megabytes(MAX_PASTE_LENGTH)}, which is the limit. Keep only the part that matters.`;
  return true;
}

function hold(name: string, content: Blob): void {
  const id = newId();
  heldFiles.set(id, content);
  replacePaste({ file: { id, name, size: content.size } });
}

/** Encodes a piece at a time, so that the page stays responsive. */
async function toBlob(text: string): Promise<Blob> {
  const pieces: Blob[] = [];
  let start = 0;
  while (start < text.length) {
    const splitsCharacter = (text.codePointAt(start + PIECE_LENGTH - 1) ?? 0) > 0xffff;
    const end = start + PIECE_LENGTH + (splitsCharacter ? 1 : 0);
    await new Promise((resolve) => setTimeout(resolve));
    pieces.push(new Blob([text.slice(start, end)]));
    start = end;
  }
  return new Blob(pieces);
}

export async function openText(text: string): Promise<void> {
  if (text.length <= MAX_SAVED_SIZE) replacePaste({ paste: text });
  else if (!refuses('This paste', text.length)) hold('The paste', await toBlob(text));
}

/** A large file goes to the worker unread. */
export async function openPasteFile(file: File): Promise<void> {
  if (file.size <= MAX_SAVED_SIZE || isWorkspaceFile(await file.slice(0, 100).text()))
    await openFile(file, (paste) => replacePaste({ paste }));
  else if (!refuses(file.name, file.size)) hold(file.name, file);
}
