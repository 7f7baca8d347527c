import { count } from '../core/words';
import { forSharing } from './run-state';
import { createWorkspace, type Setup, type View, type Workspace } from './workspace';

/** A part of the workspace that a link can hold or leave out. */
export interface Part {
  /** The views that cannot be shown without it. */
  neededBy: readonly View[];
  /** What it holds, or nothing if it is empty. */
  describe(workspace: Workspace): string;
  /** `into`, with this part taken from `from`. */
  copy(from: Workspace, into: Workspace): Workspace;
}

const withSetup = (into: Workspace, change: Partial<Setup>): Workspace => ({
  ...into,
  setup: { ...into.setup, ...change },
});

export const TOOLS: Part = {
  neededBy: ['define', 'run'],
  describe: ({ setup }) => setup.tools && 'The tools as typed, with their switches',
  copy: ({ setup: { tools, switches } }, into) => withSetup(into, { tools, switches }),
};

const MESSAGE: Part = {
  neededBy: ['define', 'run'],
  describe: ({ setup }) => (setup.history ? 'The conversation that a run continues' : setup.message && 'The message'),
  copy: ({ setup: { message, history } }, into) => withSetup(into, { message, history }),
};

const HANDLERS: Part = {
  neededBy: ['run'],
  describe: ({ setup }) => setup.handlers && 'The handlers and the settings of Run',
  copy({ setup }, into) {
    const { tools, switches, message, history } = into.setup;
    return withSetup(into, { ...setup, tools, switches, message, history });
  },
};

const RUN: Part = {
  neededBy: ['run'],
  describe({ run }) {
    const records = Object.values(run.tape).flat();
    const edited = records.filter((record) => record?.edited).length;
    const live = records.filter((record) => record?.live).length;
    const details = [
      edited > 0 && count(edited, 'edited step'),
      live > 0 && `${count(live, 'live reply', 'live replies')}, which can be read with no key`,
      run.setup && 'the earlier tools, message and handlers that it was made with',
    ].filter(Boolean);
    if (records.length === 0 && run.step === 0) return '';
    return `The run, at step ${run.step + 1}${details.length > 0 ? `, with ${details.join(' and ')}` : ''}`;
  },
  copy: ({ run }, into) => ({ ...into, run: forSharing(run) }),
};

const PASTE: Part = {
  neededBy: ['decode'],
  describe: ({ decode: { paste } }) => paste && `The paste in Decode (${count(paste.length, 'character')})`,
  copy: ({ decode }, into) => ({ ...into, decode }),
};

export const PARTS = [TOOLS, MESSAGE, HANDLERS, RUN, PASTE];

/** The chosen parts, and those that the view needs. A run also needs what it was started with. */
export function partsWith(workspace: Workspace, chosen: readonly Part[]): Part[] {
  const needsSetup = chosen.includes(RUN) && !workspace.run.setup;
  const views: View[] = needsSetup ? [workspace.view, 'run'] : [workspace.view];
  return PARTS.filter((part) => chosen.includes(part) || views.some((view) => part.neededBy.includes(view)));
}

export function withOnly(workspace: Workspace, parts: readonly Part[]): Workspace {
  const { setup, run, decode } = createWorkspace({});
  return parts.reduce((into, part) => part.copy(workspace, into), { ...workspace, setup, run, decode });
}
