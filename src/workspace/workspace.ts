import * as v from 'valibot';
import { FIRST_FORMATS } from '../core/formats/list';
import type { Json } from '../core/json/value';
import { DecodeState } from './decode-state';
import { flag, format, text, whole } from './fields';
import { VIEWS } from './first-visit';
import { migrate, VERSION } from './migrate';
import { RunState } from './run-state';
import { SetupState } from './setup-state';
import { UnreadableError } from './unreadable';

// The saved state. Links and drafts that people hold rely on its defaults: see docs/links.md.

export const MAX_NOTE_LENGTH = 1000;

const Workspace = v.object({
  view: v.optional(v.picklist(VIEWS), 'define'),
  lanes: v.optional(
    v.pipe(
      v.array(format),
      v.nonEmpty(),
      v.transform((ids) => [...new Set(ids)]),
    ),
    () => FIRST_FORMATS.map(({ id }) => id),
  ),
  setup: v.optional(SetupState, {}),
  wholeRequest: flag(false),
  run: v.optional(RunState, {}),
  decode: v.optional(DecodeState, {}),
  lesson: v.optional(v.object({ id: v.string(), page: whole(0, 100) })),
  /** What the sender of a link wrote to its reader. */
  note: v.pipe(
    text,
    v.transform((note) => note.slice(0, 2 * MAX_NOTE_LENGTH)),
  ),
  /** Secrets were masked when it was shared or saved. */
  masked: flag(false),
});

export type Workspace = v.InferOutput<typeof Workspace>;
export type WorkspaceInput = v.InferInput<typeof Workspace>;
export type Setup = Workspace['setup'];
export type View = Workspace['view'];

export const createWorkspace = (input: WorkspaceInput): Workspace => v.parse(Workspace, input);

/** Checks saved state, which may be a stranger's. `source` names it in messages. */
export function openSaved(version: unknown, state: unknown, source: string): Workspace {
  if (typeof version === 'number' && version > VERSION) {
    throw new UnreadableError(
      `This ${source} was made by a newer Toolwire (format ${version}). Reload to update, or open it where it was made.`,
    );
  }
  const result = v.safeParse(Workspace, migrate(version, state as Json));
  if (result.success) return result.output;
  const place = v.getDotPath(result.issues[0]);
  throw new UnreadableError(
    `This ${source} is damaged: ${place ? `\`${place}\` has a wrong value` : 'it holds no workspace'}.`,
  );
}
