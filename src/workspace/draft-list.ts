import { createStore, delMany, set, values } from 'idb-keyval';
import { fingerprint } from '../core/words';
import { deleteRecord } from '../storage/records';
import { storedIdOf } from './drafts';
import { labelOf, type Label } from './labels';
import { ownRecords } from './run-state';
import { LARGE_TEXT, mapTexts } from './texts';
import type { Workspace } from './workspace';

/** What the list of earlier workspaces shows. It is stored apart, so that listing loads no large paste. */
export interface DraftEntry extends Label {
  id: string;
  savedAt: number;
  /** The same for drafts whose typed text is the same. */
  content: string;
}

const entries = createStore('toolwire-index', 'entries');

function contentOf({ setup, decode, run }: Workspace): string {
  const typed = [setup, decode.paste, decode.results, ownRecords(run), decode.file?.id ?? ''];
  return mapTexts(typed, (text) => (text.length > LARGE_TEXT ? (storedIdOf(text) ?? 'not stored') : text))
    .map((part) => JSON.stringify(part))
    .map((text) => text.length + fingerprint(text))
    .join();
}

export const entryFor = (id: string, workspace: Workspace): DraftEntry => ({
  id,
  ...labelOf(workspace),
  savedAt: Date.now(),
  content: contentOf(workspace),
});

export const addToList = (entry: DraftEntry): Promise<void> => set(entry.id, entry, entries);

/** Newest first, and each content once. `shown` is the workspace on screen, with the draft that it came from. */
export async function listDrafts(shown: {
  draftId: string;
  workspace: Workspace;
}): Promise<(DraftEntry & { isShown: boolean })[]> {
  const oldestFirst = (await values<DraftEntry>(entries)).sort((a, b) => a.savedAt - b.savedAt);
  const shownContent = oldestFirst.find(({ id }) => id === shown.draftId)?.content ?? contentOf(shown.workspace);
  return [...new Map(oldestFirst.map((entry) => [entry.content, entry])).values()]
    .sort((a, b) => b.savedAt - a.savedAt)
    .map((entry) => ({ ...entry, isShown: entry.content === shownContent }));
}

export async function deleteDrafts(content: string): Promise<void> {
  const ids = (await values<DraftEntry>(entries)).filter((entry) => entry.content === content).map(({ id }) => id);
  await Promise.all([...ids.map(deleteRecord), delMany(ids, entries)]);
}
