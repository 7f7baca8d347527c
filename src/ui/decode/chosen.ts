import type { ProblemExcerpt } from '../../views/decode/excerpt';
import type { ProblemName } from '../../views/decode/report';
import { store } from '../../workspace/store.svelte';
import { createWorkspace, type Setup } from '../../workspace/workspace';
import { decoding } from './decoding.svelte';
import { selection } from './selection.svelte';

// What the rest of the page can ask about the paste while Decode is open. Secrets are not masked here.

/** The chosen item's tools, history and settings, and the settings that a setup has no place for. */
export async function chosenSetup(): Promise<{ setup: Setup; left: string[] } | undefined> {
  const {
    tools,
    history,
    switches,
    left = [],
  } = (await decoding.ask((api) => api.handOver(selection.item, selection.choices))) ?? {};
  if (tools === undefined && !history) return undefined;
  const { message } = store.workspace.setup;
  const { setup } = createWorkspace({ setup: { tools, history, message, switches: { ...switches, strict: false } } });
  return { setup, left };
}

/** The problem last gone to, for `reportOf`. */
export const chosenProblem = (): ProblemName | undefined =>
  selection.problem && { id: selection.problem.id, index: selection.problem.index };

/** The turns around that problem, as a paste that is small enough for a link. */
export const problemExcerpt = (): Promise<ProblemExcerpt | undefined> =>
  decoding.ask((api) => api.excerpt(selection.problem?.index ?? 0));
