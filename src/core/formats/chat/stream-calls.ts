import { compactJson } from '../../json/print';
import { asNumber, asObject, asString, asText, isObject, isPresent, setOwn, type JsonObject } from '../../json/value';
import { parseJson } from '../../text/parse-json';
import { code } from '../../words';
import type { AssemblyHooks } from '../wire-format';

interface Slot {
  id: string;
  name: string;
  freeform: boolean;
  args: string;
  /** The last two fragments that were not empty. */
  last: string;
  beforeLast: string;
  /** Fields that a server wants back, such as Gemini's thought signature. */
  extras: JsonObject;
}

const KNOWN_KEYS = new Set(['index', 'id', 'type', 'function', 'custom']);

const DEVIATIONS = {
  'index-missing':
    'The call fragments have no `index`, so clients that key on it merge or drop calls. They were told apart by id.',
  'index-reused': 'A new call came at an `index` already in use, so clients that key on it merge the two.',
  'index-stray': 'A fragment came at a new `index` without starting a new call. It was joined to the call before it.',
  'id-changed': 'The `id` changed in the middle of a call. The call keeps the id that came with its name.',
  'name-repeated':
    'The `name` is repeated in later fragments, so clients that append it get the name several times over.',
  'arguments-object': 'A fragment has `arguments` as an object, not a string.',
  'arguments-resent':
    'The whole `arguments` came again after their fragments, so clients that join them get invalid JSON. One copy was kept.',
};

const squeezed = (text: string): string => text.replace(/\s/g, '');

const firstKey = (args: string): string | undefined => /^\{\s*"[^"]*"/.exec(args)?.[0];

/** Whether a fragment begins arguments of its own. One that opens with `{` may also be nested in the slot's, or repeat them. */
function opensArguments(slot: Slot, args: string): boolean {
  if (!args.startsWith('{')) return false;
  if (slot.args === '') return parseJson(args) !== undefined;
  if (slot.last.trimEnd().endsWith('}')) return true;
  const isGrownCopy = args.length > slot.args.length && args.startsWith(slot.args);
  return !isGrownCopy && firstKey(args) !== undefined && firstKey(args) === firstKey(slot.args);
}

/** Some servers give every call one id, and others give every fragment a new index. The arguments tell which. */
const continuesCall = (slot: Slot, name: string, args: string): boolean =>
  name === slot.name && args !== '' && (args === slot.args || slot.args === '' || !opensArguments(slot, args));

/** Puts streamed tool calls together, through the many ways in which compatible servers number them. */
export class CallSlots {
  readonly #slots: Slot[] = [];
  readonly #byIndex = new Map<number, Slot>();
  readonly #byId = new Map<string, Slot>();

  constructor(readonly hooks: AssemblyHooks) {}

  push(fragment: JsonObject): void {
    const freeform =
      isObject(fragment.custom) && !asObject(fragment.function).name && !asObject(fragment.function).arguments;
    const fields = asObject(freeform ? fragment.custom : fragment.function);
    const raw = freeform ? fields.input : fields.arguments;
    const args = asString(raw) ?? (isPresent(raw) ? compactJson(raw) : '');
    const index = asNumber(fragment.index);
    const id = asText(fragment.id);
    const name = asText(fields.name);
    const slot = this.#find(index, id, name, args) ?? this.#open(freeform);

    if (index === undefined) this.#deviate('index-missing', id || slot.id);
    else this.#byIndex.set(index, slot);
    if (id && !slot.id) this.#byId.set((slot.id = id), slot);
    if (isObject(raw)) this.#deviate('arguments-object', slot.id);
    if (name && name === slot.name) this.#deviate('name-repeated', slot.id);
    else slot.name += name;
    if (args) {
      slot.args = this.hooks.join(slot.args, args);
      slot.beforeLast = slot.last;
      slot.last = args;
    }
    for (const key in fragment) {
      if (!KNOWN_KEYS.has(key) && isPresent(fragment[key])) setOwn(slot.extras, key, fragment[key]);
    }
  }

  /** Mends arguments that were sent again whole, which can be told from nesting only at the end. */
  finish(): void {
    for (const slot of this.#slots) {
      const { args, last, beforeLast } = slot;
      if (slot.freeform || args === last || !last.startsWith('{') || parseJson(last) === undefined) continue;
      const earlier = squeezed(args.slice(0, -last.length));
      const isResent =
        earlier === '{}' || [earlier, squeezed(beforeLast)].some((start) => squeezed(last).startsWith(start));
      if (!isResent || parseJson(args) !== undefined) continue;
      slot.args = last;
      this.#deviate('arguments-resent', slot.id);
    }
  }

  calls(): JsonObject[] {
    return this.#slots.map(({ id, name, args, freeform, extras }) =>
      freeform
        ? { id, type: 'custom', custom: { name, input: args }, ...extras }
        : { id, type: 'function', function: { name, arguments: args }, ...extras },
    );
  }

  /** The call that a fragment continues, or none if it starts one. */
  #find(index: number | undefined, id: string, name: string, args: string): Slot | undefined {
    const atIndex = index === undefined ? this.#slots.at(-1) : this.#byIndex.get(index);
    if (!name && !id && atIndex) return atIndex;
    const slot = atIndex && (atIndex.id === id || !this.#byId.has(id)) ? atIndex : atIndex && this.#byId.get(id);
    if (!slot) {
      const earlier = id || name ? this.#byId.get(id) : this.#slots.at(-1);
      if (!earlier || (name && !continuesCall(earlier, name, args))) return undefined;
      this.#deviate('index-stray', id);
      return earlier;
    }
    const hasOtherId = id !== '' && slot.id !== '' && id !== slot.id;
    if (name && slot.name && this.#startsAnother(slot, hasOtherId, name, args)) {
      if (index !== undefined) this.#deviate('index-reused', id);
      return undefined;
    }
    if (hasOtherId) this.#deviate('id-changed', slot.id);
    return slot;
  }

  /** For a fragment that brings a name to a call that has one. */
  #startsAnother(slot: Slot, hasOtherId: boolean, name: string, args: string): boolean {
    if (name !== slot.name) return hasOtherId || slot.args !== '';
    if (hasOtherId) return args === '' || opensArguments(slot, args);
    return slot.id === '' && args.startsWith('{') && slot.args === slot.last && parseJson(slot.args) !== undefined;
  }

  #open(freeform: boolean): Slot {
    const slot = { id: '', name: '', freeform, args: '', last: '', beforeLast: '', extras: {} };
    this.#slots.push(slot);
    return slot;
  }

  #deviate(kind: keyof typeof DEVIATIONS, id: string): void {
    this.hooks.report({
      id: `chat/${kind}`,
      severity: 'warning',
      message: `${id ? `At ${code(id)}: ` : ''}${DEVIATIONS[kind]}`,
    });
  }
}
