import type { Path } from './path';
import { isObject, members, type Json } from './value';

/** Every string, number, boolean and null within a value. */
export function leavesOf(value: Json, path: Path = []): { path: Path; value: Json }[] {
  if (Array.isArray(value)) return value.flatMap((item, index) => leavesOf(item, [...path, index]));
  return isObject(value)
    ? members(value).flatMap(([key, member]) => leavesOf(member, [...path, key]))
    : [{ path, value }];
}
