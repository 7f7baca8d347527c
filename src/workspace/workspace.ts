import * as v from 'valibot';
import { FORMATS } from '../core/formats';

// Version 1 of the saved state. Links and drafts in the wild rely on these defaults: see docs/links.md.

export const VERSION = 1;
export const MAX_ROUNDS = 20;
const MAX_STEPS = 2000;
const SMALL_WORKSPACE = 100_000;

const text = v.optional(v.string(), '');
const flag = (fallback: boolean): v.OptionalSchema<v.BooleanSchema<undefined>, boolean> =>
  v.optional(v.boolean(), fallback);
const whole = (min: number, max: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));
const format = v.picklist(FORMATS.map(({ id }) => id));

const Switches = v.object({
  purpose: v.optional(v.picklist(['tool', 'structured', 'forced']), 'tool'),
  strict: flag(true),
  choice: v.optional(v.picklist(['auto', 'none', 'required', 'tool']), 'auto'),
  chosen: text,
  parallel: flag(true),
  models: v.optional(v.record(format, v.string()), {}),
});

const Setup = v.object({
  tools: text,
  switches: v.optional(Switches, {}),
  message: text,
  history: v.optional(v.object({ format, text: v.string() })),
  handlers: text,
  scenario: v.optional(v.string(), 'auto'),
  stream: flag(false),
  maxRounds: v.optional(whole(1, MAX_ROUNDS), 5),
});

const StepRecord = v.partial(
  v.object({
    text: v.string(),
    edited: v.boolean(),
    followUp: v.string(),
    status: v.number(),
    ms: v.number(),
    firstEventMs: v.number(),
    failure: v.string(),
    live: v.boolean(),
    retried: v.array(v.number()),
  }),
);

const Run = v.object({
  step: v.optional(whole(0, MAX_STEPS), 0),
  /** For each lane, one entry for each step that it has reached. */
  tape: v.optional(v.record(format, v.pipe(v.array(v.nullable(StepRecord)), v.maxLength(MAX_STEPS))), {}),
  /** For each lane whose stream is scrubbed back, how many events show. */
  events: v.optional(v.record(format, v.optional(whole(0, Number.MAX_SAFE_INTEGER))), {}),
  /** What the run was started with, once the page's own setup has moved on. */
  setup: v.optional(Setup),
});

const Decode = v.object({
  paste: text,
  format: v.optional(format),
  item: v.optional(whole(0, Number.MAX_SAFE_INTEGER)),
  event: v.optional(whole(0, Number.MAX_SAFE_INTEGER)),
  mode: v.optional(v.picklist(['act', 'pasted']), 'act'),
  accepted: v.optional(v.array(v.string()), []),
  results: v.optional(v.record(v.string(), v.object({ text: v.string(), isError: v.boolean() })), {}),
});

export const VIEWS = ['define', 'run', 'decode'] as const;

const Workspace = v.object({
  view: v.optional(v.picklist(VIEWS), 'define'),
  setup: v.optional(Setup, {}),
  wholeRequest: flag(false),
  run: v.optional(Run, {}),
  decode: v.optional(Decode, {}),
  lesson: v.optional(v.object({ id: v.string(), page: whole(0, 100) })),
});

export type Workspace = v.InferOutput<typeof Workspace>;
export type WorkspaceInput = v.InferInput<typeof Workspace>;
export type Setup = Workspace['setup'];
export type View = Workspace['view'];

/** The steps of a run that could not be made again: edits, follow-ups and live replies. */
export const ownRecords = ({ tape }: Workspace['run']): unknown[] =>
  Object.values(tape)
    .flat()
    .filter((record) => record?.edited ?? record?.live ?? record?.followUp);

/** Whether there is too much text in it to search for secrets and save on every keystroke. */
export function isLarge({ setup, decode, run }: Workspace): boolean {
  const texts = [
    setup.tools,
    setup.handlers,
    setup.history?.text,
    decode.paste,
    ...Object.values(run.tape).flatMap((lane) => lane.map((record) => record?.text)),
  ];
  return texts.reduce((sum, text) => sum + (text?.length ?? 0), 0) > SMALL_WORKSPACE;
}

/** A link, a file or a draft that cannot be opened. Its message is written for the user. */
export class UnreadableError extends Error {}

export const createWorkspace = (input: WorkspaceInput): Workspace => v.parse(Workspace, input);

/** Checks saved state, which may be a stranger's. `source` names it in messages. */
export function openSaved(version: unknown, state: unknown, source: string): Workspace {
  if (typeof version === 'number' && version > VERSION) {
    throw new UnreadableError(
      `This ${source} was made by a newer Toolwire (format ${version}). Reload to update, or open it where it was made.`,
    );
  }
  const result = v.safeParse(Workspace, state);
  if (version === VERSION && result.success && !Array.isArray(state)) return result.output;
  const place = result.issues && v.getDotPath(result.issues[0]);
  throw new UnreadableError(
    `This ${source} is damaged: ${place ? `\`${place}\` is not as it should be` : 'it holds no workspace'}.`,
  );
}
