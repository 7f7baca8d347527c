import type { Json } from '../json/value';
import { MAX_DEPTH, tooDeep } from '../limits';
import { readLiteral } from './literal';

const MAY_HOLD_BIG_INTEGER = /(?:^|[:,[\s])-?\d{16}/;

/** The size of the largest number in `value`. The same walk checks the depth, as it runs on every event of a stream. */
function largestNumber(value: Json | undefined, depth: number): number {
  if (typeof value === 'number') return Math.abs(value);
  if (typeof value !== 'object' || value === null) return 0;
  if (depth >= MAX_DEPTH) throw tooDeep();
  let largest = 0;
  if (Array.isArray(value)) for (const item of value) largest = Math.max(largest, largestNumber(item, depth + 1));
  else for (const key in value) largest = Math.max(largest, largestNumber(value[key], depth + 1));
  return largest;
}

export const checkDepth = (value: Json | undefined): void => void largestNumber(value, 0);

/** Strict JSON, with big integers exact. Gives `undefined` if it is not valid, and throws only `LimitError`. */
export function parseJson(text: string, depth = 0): Json | undefined {
  let value: Json;
  try {
    value = JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
  // A bound such as 1e308 is large too, but needs no second, slower reading.
  const isRounded = largestNumber(value, depth) > Number.MAX_SAFE_INTEGER && MAY_HOLD_BIG_INTEGER.test(text);
  return isRounded ? readLiteral(text, 0).value : value;
}
