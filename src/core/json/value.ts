/** A JSON value. An integer beyond 2^53 is a `bigint`, so that its digits survive. */
export type Json = null | boolean | number | bigint | string | Json[] | JsonObject;

/** A member that is `undefined` is absent, which lets writers spell optional fields inline. */
export interface JsonObject {
  [key: string]: Json | undefined;
}

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

// Wire data is a stranger's input, so it is read through these and never cast.
export const asObject = (value: Json | undefined): JsonObject => (isObject(value) ? value : {});
export const asArray = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : []);
export const asObjects = (value: Json | undefined): JsonObject[] => asArray(value).map(asObject);
export const asText = (value: Json | undefined): string => (typeof value === 'string' ? value : '');
export const asString = (value: Json | undefined): string | undefined =>
  typeof value === 'string' ? value : undefined;
export const asNumber = (value: Json | undefined): number | undefined =>
  typeof value === 'number' ? value : undefined;
export const asBoolean = (value: Json | undefined): boolean | undefined =>
  typeof value === 'boolean' ? value : undefined;

/** SDKs print fields that were never sent as `None`, so null and absent usually mean the same. */
export const isPresent = (value: Json | undefined): value is NonNullable<Json> => value !== undefined && value !== null;

export const members = (object: JsonObject): [string, Json][] =>
  Object.entries(object).filter((entry): entry is [string, Json] => entry[1] !== undefined);

/** Looks up a key that the user chose, which may be `constructor` or `__proto__`. */
export const getOwn = (object: JsonObject, key: string): Json | undefined =>
  Object.hasOwn(object, key) ? object[key] : undefined;

/** Sets a key that the user chose. Plain assignment to `__proto__` would swap the prototype. */
export function setOwn(object: JsonObject, key: string, value: Json): void {
  if (key !== '__proto__') object[key] = value;
  else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
}

export function omit(object: JsonObject, keys: readonly string[]): JsonObject {
  const rest: JsonObject = {};
  for (const key of Object.keys(object)) {
    const value = object[key];
    if (value !== undefined && !keys.includes(key)) setOwn(rest, key, value);
  }
  return rest;
}

export const pick = (object: JsonObject, keys: readonly string[]): JsonObject =>
  Object.fromEntries(members(object).filter(([key]) => keys.includes(key)));

export const mapMembers = (object: JsonObject, change: (value: Json, key: string) => Json): JsonObject =>
  Object.fromEntries(members(object).map(([key, value]) => [key, change(value, key)]));

export const withoutNulls = (object: JsonObject): JsonObject =>
  Object.fromEntries(members(object).filter(([, value]) => value !== null));

export const unlessEmpty = <Item>(list: Item[]): Item[] | undefined => (list.length > 0 ? list : undefined);

export function isSameJson(a: Json | undefined, b: Json | undefined): boolean {
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => isSameJson(item, b[index]));
  }
  if (!isObject(a) || !isObject(b)) return false;
  const own = members(a);
  return own.length === members(b).length && own.every(([key, value]) => isSameJson(value, getOwn(b, key)));
}

/** The value as `JSON.parse` would give it, with big integers rounded. */
export function roundBigIntegers(value: Json): Json {
  if (typeof value === 'bigint') return Number(value);
  if (Array.isArray(value)) return value.map(roundBigIntegers);
  return isObject(value) ? mapMembers(value, roundBigIntegers) : value;
}
