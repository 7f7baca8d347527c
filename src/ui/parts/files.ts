import { maskKeys } from '../../transport/endpoint';
import { live } from '../../transport/settings.svelte';
import { loadRestoring } from '../../workspace/autosave';
import { VERSION } from '../../workspace/migrate';
import { store } from '../../workspace/store.svelte';

/** Says whether it worked. A page served over plain HTTP has no clipboard. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

export function download(name: string, content: string | Blob): void {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href));
}

export const WORKSPACE_FILE = 'workspace.toolwire.json';

/** Saves the whole workspace as a file. This works even when the code that masks secrets cannot be loaded. */
export async function saveBackup(): Promise<void> {
  const { workspace } = store;
  try {
    const { toBackup } = await import('../../workspace/share');
    download(WORKSPACE_FILE, await toBackup(workspace, live.keys));
  } catch {
    download(`with-secrets.${WORKSPACE_FILE}`, maskKeys(JSON.stringify({ toolwire: VERSION, workspace }), live.keys));
  }
}

/** Editors hold line feeds only, and offsets must agree with them. */
export const withLineFeeds = (text: string): string => text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');

/** Hands a file's text to `use`. A saved workspace is opened instead, wherever it was dropped. */
export async function openFile(file: File, use?: (text: string) => void): Promise<void> {
  try {
    const { fromFile, isWorkspaceFile, MAX_FILE_BYTES, tooLarge } = await loadRestoring();
    if (file.size > MAX_FILE_BYTES) throw tooLarge(file.name, MAX_FILE_BYTES);
    const text = withLineFeeds(await file.text());
    if (text.slice(0, 1000).includes('\0'))
      throw new Error(`${file.name} is not UTF-8 text. Save it as UTF-8 and open it again.`);
    if (use && !isWorkspaceFile(text)) use(text);
    else store.open(fromFile(text));
  } catch (error) {
    store.notice = (error as Error).message;
  }
}
