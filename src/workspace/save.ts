import { addToList, entryFor } from './draft-list';
import { saveDraft } from './drafts';
import { withoutCertainSecrets } from './mask';
import { listSecrets } from './places';
import type { Workspace } from './workspace';

/** Writes one revision of a draft, unless another tab already has. `leftOut` names the secrets that it lacks. */
export async function save(
  { id, revision, workspace }: { id: string; revision: number; workspace: Workspace },
  liveKeys: readonly string[],
): Promise<{ leftOut: string } | undefined> {
  const { state, secrets } = await withoutCertainSecrets(workspace, liveKeys);
  const saving = saveDraft(id, revision, { ...state, masked: state.masked || secrets.length > 0 });
  const entry = entryFor(id, state);
  if (!(await saving)) return undefined;
  await addToList(entry);
  return { leftOut: listSecrets(secrets) };
}
