import * as v from 'valibot';
import { FORMAT_IDS } from '../core/formats/list';

// The kinds of field that the saved state is made of.

export const text = v.optional(v.string(), '');

export const flag = (fallback: boolean): v.OptionalSchema<v.BooleanSchema<undefined>, boolean> =>
  v.optional(v.boolean(), fallback);

export const whole = (min: number, max = Number.MAX_SAFE_INTEGER): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));

export const format = v.picklist(FORMAT_IDS);
