import * as v from 'valibot';
import { format, text, whole } from './fields';

export const DecodeState = v.object({
  paste: text,
  format: v.optional(format),
  item: v.optional(whole(0)),
  event: v.optional(whole(0)),
  mode: v.optional(v.picklist(['act', 'pasted']), 'act'),
  accepted: v.optional(v.array(v.string()), []),
  results: v.optional(v.record(v.string(), v.object({ text: v.string(), isError: v.boolean() })), {}),
});
