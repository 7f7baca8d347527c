import { pathKey } from '../core/json/path';
import { getRecord, putRecord, type StoredRecord } from '../storage/records';
import { VERSION } from './migrate';
import { newId } from './new-id';
import { LARGE_TEXT, mapTexts } from './texts';
import { openSaved, type Workspace } from './workspace';

/** A workspace as this browser stores it. */
interface Draft extends StoredRecord {
  version: unknown;
  workspace: unknown;
  /** For each place whose large text is stored apart, that text's id. */
  largeTexts?: Record<string, string>;
  /** Version 1 kept this beside the workspace. */
  isMasked?: boolean;
}

/** The ids of the large texts that were last loaded or saved. Such a text is not written again. */
let idsByText = new Map<string, string>();

export const storedIdOf = (text: string): string | undefined => idsByText.get(text);

/** Says no if another tab has already written this revision. */
export function saveDraft(id: string, revision: number, whole: Workspace): Promise<boolean> {
  const ids = new Map<string, string>();
  const largeTexts: Record<string, string> = {};
  const workspace = mapTexts(whole, (text, path) => {
    if (text.length <= LARGE_TEXT) return text;
    const textId = ids.get(text) ?? storedIdOf(text) ?? newId();
    ids.set(text, textId);
    largeTexts[pathKey(path)] = textId;
    return '';
  });
  idsByText = ids;
  const draft: Draft = { version: VERSION, revision, workspace, largeTexts };
  return putRecord(id, draft, new Map([...ids].map(([text, textId]) => [textId, text])));
}

export async function loadDraft(id: string): Promise<{ workspace: Workspace; revision: number } | undefined> {
  const { record, texts } = await getRecord<Draft>(id);
  if (!record) return undefined;
  const { version, revision, largeTexts = {}, isMasked } = record;
  idsByText = new Map([...texts].map(([textId, text]) => [text, textId]));
  const whole = mapTexts(record.workspace, (text, path) => texts.get(largeTexts[pathKey(path)] ?? '') ?? text);
  const workspace = openSaved(version, whole, 'draft');
  return { revision, workspace: isMasked ? { ...workspace, masked: true } : workspace };
}
