import type { DecoderApi } from '../../workers/decoder.worker';
import { GuardedWorker } from '../../workers/guarded-worker';
import { store } from '../../workspace/store.svelte';
import type { Workspace } from '../../workspace/workspace';
import { openText } from '../decode/open-paste.svelte';
import { withLineFeeds } from '../parts/files';

const TIME_LIMIT_MS = 10_000;
/** Anything shorter is a name or a value, and not worth starting a worker for. */
const MIN_LENGTH = 16;

const decoder = new GuardedWorker<DecoderApi>(
  () => new Worker(new URL('../../workers/decoder.worker.ts', import.meta.url), { type: 'module' }),
);

/** Opens an error or traffic in Decode, and puts back the tools that it was pasted over. `after` is the text with it in. */
export async function moveIfMisplaced(pasted: string, before: Workspace, after: string): Promise<void> {
  if (pasted.length < MIN_LENGTH) return;
  const paste = withLineFeeds(pasted);
  // Without an answer the paste stays where the user put it.
  const isMisplaced = await decoder.run((api) => api.belongsInDecode(paste, after), TIME_LIMIT_MS).catch(() => false);
  const { view, setup } = store.workspace;
  if (!isMisplaced || view !== 'define' || setup.tools !== after) return;
  store.update({ setup: before.setup, run: before.run });
  await openText(paste);
  store.show('decode');
  store.notice = 'You pasted an error or traffic, so it opened in Decode. Your tools in Define are unchanged.';
}
