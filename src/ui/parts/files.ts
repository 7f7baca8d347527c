import { fromFile, isWorkspaceFile, MAX_STATE_BYTES } from '../../workspace/link';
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

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href));
}

/** Editors hold line feeds only, and offsets must agree with them. */
export const withLineFeeds = (text: string): string => text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');

/** Hands a file's text to `use`. A saved workspace is opened instead, wherever it was dropped. */
export async function openFile(file: File, use?: (text: string) => void): Promise<void> {
  try {
    if (file.size > MAX_STATE_BYTES)
      throw new Error(`${file.name} is too large: the limit is 20 MB for a paste, and 32 MB for a workspace.`);
    const text = withLineFeeds(await file.text());
    if (text.slice(0, 1000).includes('\0'))
      throw new Error(`${file.name} is not UTF-8 text. Save it as UTF-8 and open it again.`);
    if (use && !isWorkspaceFile(text)) use(text);
    else store.open(fromFile(text));
  } catch (error) {
    store.notice = (error as Error).message;
  }
}
