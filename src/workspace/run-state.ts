import * as v from 'valibot';
import { format, whole } from './fields';
import { SetupState } from './setup-state';

const MAX_STEPS = 2000;

const StepRecord = v.partial(
  v.object({
    text: v.string(),
    path: v.string(),
    edited: v.boolean(),
    followUp: v.string(),
    status: v.number(),
    ms: v.number(),
    firstEventMs: v.number(),
    retryAfter: v.string(),
    failure: v.string(),
    live: v.boolean(),
    retried: v.array(v.number()),
  }),
);

export const RunState = v.object({
  step: v.optional(whole(0, MAX_STEPS), 0),
  /** For each lane, one entry for each step that it has reached. */
  tape: v.optional(v.record(format, v.pipe(v.array(v.nullable(StepRecord)), v.maxLength(MAX_STEPS))), {}),
  /** For each lane whose stream is scrubbed back, how many events show. */
  events: v.optional(v.record(format, v.optional(whole(0))), {}),
  /** What the run was started with, once the page's own setup has moved on. */
  setup: v.optional(SetupState),
});
