import { members, setOwn, type Json, type JsonObject } from '../json/value';

/** How much of each end of a string goes into its hash. */
const HASHED_LENGTH = 48;

const mix = (hash: number, value: number): number => (Math.imul(hash, 31) + value) | 0;

/** Values that collide are only not shared, so this need not read everything. */
function hashOf(value: Json | undefined): number {
  if (typeof value === 'object' && value !== null)
    return Object.values(value).reduce<number>((hash, member) => mix(hash, hashOf(member)), 1);
  const text = String(value);
  let hash = text.length;
  for (let index = 0; index < Math.min(text.length, HASHED_LENGTH); index++)
    hash = mix(mix(hash, text.charCodeAt(index)), text.charCodeAt(text.length - 1 - index));
  return hash & 0x3fffffff;
}

/** Unlike `isSameJson`, this minds the order of keys, as a provider's cache does. */
function isIdentical(a: Json | undefined, b: Json | undefined): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false;
  if (Array.isArray(a))
    return Array.isArray(b) && a.length === b.length && a.every((item, at) => isIdentical(item, b[at]));
  if (Array.isArray(b)) return false;
  const keys = Object.keys(b);
  let count = 0;
  for (const key in a) if (key !== keys[count++] || !isIdentical(a[key], b[key])) return false;
  return count === keys.length;
}

/**
 * Makes the requests of a log share what they repeat. A turn is then held once, however many requests sent it,
 * and later steps can tell by identity that they have seen it.
 */
export class Repeats {
  readonly #byHash = new Map<number, Json>();
  /** What last followed each entry of a list, which is nearly always what follows it again. */
  readonly #next = new Map<Json, Json>();

  share(body: JsonObject): void {
    for (const [key, value] of members(body)) {
      if (Array.isArray(value)) this.#shareEntries(value);
      else setOwn(body, key, this.#shared(value));
    }
  }

  #shareEntries(list: Json[]): void {
    let previous: Json = null;
    list.forEach((entry, index) => {
      const expected = this.#next.get(previous);
      const shared = expected !== undefined && isIdentical(entry, expected) ? expected : this.#shared(entry);
      if (shared !== expected) this.#next.set(previous, shared);
      list[index] = shared;
      previous = shared;
    });
  }

  #shared(value: Json): Json {
    const hash = hashOf(value);
    const known = this.#byHash.get(hash);
    if (known !== undefined && isIdentical(value, known)) return known;
    this.#byHash.set(hash, value);
    return value;
  }
}
