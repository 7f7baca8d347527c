import * as v from 'valibot';
import { flag, format, text, whole } from './fields';

export const MAX_ROUNDS = 20;

const Switches = v.object({
  purpose: v.optional(v.picklist(['tool', 'structured', 'forced']), 'tool'),
  strict: v.optional(v.union([v.boolean(), v.literal('auto')]), 'auto'),
  choice: v.optional(v.picklist(['auto', 'none', 'required', 'tool']), 'auto'),
  chosen: text,
  parallel: flag(true),
  models: v.optional(v.record(format, v.string()), {}),
  olderDialects: v.optional(v.array(format), []),
});

/** What Define and Run start from. */
export const SetupState = v.object({
  tools: text,
  switches: v.optional(Switches, {}),
  message: text,
  history: v.optional(v.object({ format, text: v.string() })),
  handlers: text,
  scenario: v.optional(v.string(), 'auto'),
  stream: flag(false),
  maxRounds: v.optional(whole(1, MAX_ROUNDS), 5),
});
