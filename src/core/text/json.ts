import type { Json } from '../model/json';
import { MAX_DEPTH, tooDeep } from '../model/limits';
import { readLiteral } from './literal';

const MAY_HOLD_BIG_INTEGER = /(?:^|[:,[\s])-?\d{16}/;
const SIXTEEN_DIGITS = /\d{16}/;

export function checkDepth(value: Json | undefined, depth = 0): void {
  if (typeof value !== 'object' || value === null) return;
  if (depth >= MAX_DEPTH) throw tooDeep();
  for (const member of Object.values(value)) checkDepth(member, depth + 1);
}

/** Strict JSON, with big integers exact. Gives `undefined` if it is not valid, and throws only `LimitError`. */
export function parseJson(text: string): Json | undefined {
  let value: Json;
  try {
    value = JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
  // Each level takes two characters, so short texts need no walk.
  if (text.length > 2 * MAX_DEPTH) checkDepth(value);
  // The first test is the cheap one, and nearly always settles it.
  return SIXTEEN_DIGITS.test(text) && MAY_HOLD_BIG_INTEGER.test(text) ? readLiteral(text, 0).value : value;
}
