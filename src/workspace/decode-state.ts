import * as v from 'valibot';
import { format, text, whole } from './fields';

const TypedResult = v.object({ text: v.string(), isError: v.boolean(), tool: v.optional(v.string()) });

export const DecodeState = v.object({
  paste: text,
  /** Stands for a paste that is too large to save. Its text lives only in the tab that opened it. */
  file: v.optional(v.object({ id: v.string(), name: v.string(), size: whole(0) })),
  format: v.optional(format),
  server: v.optional(v.string()),
  item: v.optional(whole(0)),
  event: v.optional(whole(0)),
  tab: v.optional(v.picklist(['conversation', 'wire', 'compare', 'tools'])),
  /** The item that the chosen one is compared with. */
  against: v.optional(whole(0)),
  mode: v.optional(v.picklist(['act', 'pasted']), 'act'),
  accepted: v.optional(v.array(v.string()), []),
  models: v.optional(v.record(format, v.string())),
  /** By the call that each answers. Version 1 kept them by the call's position, and with no tool. */
  results: v.optional(v.record(v.string(), TypedResult), {}),
});
