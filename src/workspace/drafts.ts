import { createStore, delMany, get, set, update, values } from 'idb-keyval';
import { clip, fingerprint } from '../core/words';
import { VERSION } from './migrate';
import type { Redacted } from './redact';
import { openSaved, ownRecords, type Workspace } from './workspace';

/** What the list of earlier workspaces shows. It is kept apart, so that listing loads no large paste. */
export interface DraftEntry {
  id: string;
  title: string;
  /** Tells apart workspaces with the same tools. */
  about: string;
  savedAt: number;
  /** Counts saves, so that a tab can tell when another has written here. */
  revision: number;
  /** The same for drafts whose typed text is the same. */
  content: string;
}

interface Draft {
  workspace: Workspace;
  revision: number;
  /** Secrets were taken out of it. */
  isMasked: boolean;
}

const bodies = createStore('toolwire-drafts', 'drafts');
const entries = createStore('toolwire-index', 'entries');

function titleOf({ lesson, view, decode, setup }: Workspace): string {
  if (lesson) return `Lesson: ${lesson.id}`;
  if (view === 'decode' && decode.paste)
    return `Paste: ${clip(decode.paste.slice(0, 400).replace(/\s+/g, ' ').trim(), 60)}`;
  const names = [...setup.tools.slice(0, 20_000).matchAll(/\bname["']?\s*[:=]\s*["']?([\w.-]+)/g)].map(
    ([, name]) => name,
  );
  return clip(names.join(', '), 70) || 'No tools';
}

function aboutOf({ setup, run }: Workspace): string {
  const records = Object.values(run.tape).flat();
  const kind = records.some((record) => record?.live)
    ? 'Live run'
    : records.some((record) => record?.edited)
      ? 'Edited run'
      : 'Run';
  const message = setup.history ? 'A pasted conversation' : clip((run.setup ?? setup).message, 80);
  return [run.step > 0 && `${kind}, step ${run.step + 1}`, message].filter(Boolean).join(' · ');
}

export const labelOf = (workspace: Workspace): Pick<DraftEntry, 'title' | 'about'> => ({
  title: titleOf(workspace),
  about: workspace.view === 'decode' ? '' : aboutOf(workspace),
});

/** A very long text is not worth hashing on each save, so it never counts as a copy. */
const contentOf = ({ setup, decode, run }: Workspace): string =>
  [JSON.stringify(setup), decode.paste, JSON.stringify(decode.results), JSON.stringify(ownRecords(run))]
    .map((text) => `${text.length}${text.length > 1_000_000 ? Math.random() : fingerprint(text)}`)
    .join();

/** Saves over revision `known` of a draft. Gives the new revision, or none if another tab got there first. */
export async function saveDraft(
  id: string,
  known: number,
  { workspace, removed }: Redacted,
): Promise<number | undefined> {
  const entry: DraftEntry = {
    id,
    ...labelOf(workspace),
    savedAt: Date.now(),
    revision: known + 1,
    content: contentOf(workspace),
  };
  let isOurs = true;
  await update<{ revision: number }>(
    id,
    (stored) => {
      isOurs = (stored?.revision ?? known) === known;
      return isOurs || !stored
        ? { version: VERSION, revision: entry.revision, workspace, isMasked: Object.keys(removed).length > 0 }
        : stored;
    },
    bodies,
  );
  if (!(isOurs as boolean)) return undefined;
  await set(id, entry, entries);
  return entry.revision;
}

export async function loadDraft(id: string): Promise<Draft | undefined> {
  const stored = await get<Omit<Draft, 'workspace'> & { version: unknown; workspace: unknown }>(id, bodies);
  return stored && { ...stored, workspace: openSaved(stored.version, stored.workspace, 'draft') };
}

/** Newest first, and each content once. */
export async function listDrafts(): Promise<DraftEntry[]> {
  const oldestFirst = (await values<DraftEntry>(entries)).sort((a, b) => a.savedAt - b.savedAt);
  return [...new Map(oldestFirst.map((entry) => [entry.content, entry])).values()].sort(
    (a, b) => b.savedAt - a.savedAt,
  );
}

export async function deleteDraft(content: string): Promise<void> {
  const ids = (await values<DraftEntry>(entries)).filter((entry) => entry.content === content).map(({ id }) => id);
  await Promise.all([delMany(ids, bodies), delMany(ids, entries)]);
}
