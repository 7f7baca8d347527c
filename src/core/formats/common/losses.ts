import { pathKey, type Path } from '../../json/path';
import { asObject, isObject, members, type Json } from '../../json/value';
import type { Conversation, Part } from '../../model/conversation';
import type { Native } from '../../model/native';
import type { Change } from '../../model/problem';
import type { Tool } from '../../model/tool';
import { code } from '../../words';
import type { BasicFormat, Written } from '../wire-format';

// The one place that works out what a conversion lost: each value of the input that has no link into the output.

/** The input's paths that have a link, as a tree. */
interface Linked {
  isLinked: boolean;
  below: Map<string | number, Linked>;
}

/** A request or a reply. */
export type Source = Pick<Conversation, 'envelopes'> &
  Partial<Pick<Conversation, 'turns' | 'tools' | 'addedTools' | 'output'>> & { parts?: Part[] };

const isEmpty = (value: Json): boolean =>
  value === null ||
  value === '' ||
  (typeof value === 'object' && Object.values(value).every((inner) => inner === undefined));

class LossFinder {
  readonly losses = new Map<string, Change>();
  readonly #linked: Linked = { isLinked: false, below: new Map() };
  readonly #reasons: Map<string, string>;

  constructor(
    readonly format: BasicFormat,
    { links, changes }: Written,
  ) {
    this.#reasons = new Map(
      changes.filter(({ kind }) => kind === 'lost').map(({ path, message }) => [pathKey(path), message]),
    );
    for (const { from } of links) {
      let node = this.#linked;
      for (const step of from) {
        const child = node.below.get(step) ?? { isLinked: false, below: new Map() };
        node.below.set(step, child);
        node = child;
      }
      node.isLinked = true;
    }
  }

  part(part: Part): void {
    if (part.at.length === 0 || (part.type === 'text' && part.text === '')) return;
    if (!this.#find(part.at)) return this.#lose(part.at, this.#whyLost(part));
    this.native(part.native);
    if (part.type === 'result') for (const inner of part.content) this.part(inner);
  }

  tool(tool: Tool): void {
    if (tool.at.length > 0 && !this.#find(tool.at))
      return this.#lose(tool.at, this.#cannotCarry(`the tool ${code(tool.name)}`));
    if (tool.kind === 'native') {
      if (tool.format !== this.format.id) this.#walk(tool.raw, tool.at, tool.freeform?.portable ?? ['type']);
      return tool.members?.forEach((member) => this.tool(member));
    }
    const { name, description, strict, extras } = tool;
    for (const [key, value] of members({ name, description, strict: strict || undefined, ...extras?.fields }))
      this.#walk(value, [...(extras?.outerKeys?.includes(key) ? tool.at : tool.fieldsAt), key], [], true);
  }

  native(native: Native | undefined): void {
    if (native) this.#walk(native.raw, native.at, native.portable);
  }

  /** Looks through a value for what is neither portable nor linked. A link to `at` itself counts only if `isWhole`. */
  #walk(value: Json, at: Path, portable: readonly string[], isWhole = false): void {
    const linked = this.#find(at);
    if (isEmpty(value) || (isWhole && linked?.isLinked)) return;
    const isOpened = !isWhole || linked !== undefined || portable.length > 0;
    if (!isOpened || typeof value !== 'object' || value === null) return this.#lose(at, this.#whyValueLost(value, at));
    for (const [key, inner] of isObject(value) ? members(value) : value.entries()) {
      if (portable.includes(String(key))) continue;
      const below = portable.filter((path) => path.startsWith(`${key}.`)).map((path) => path.slice(`${key}.`.length));
      this.#walk(inner, [...at, key], below, true);
    }
  }

  /** The other API may well have something like it, so this claims nothing about that API. */
  #cannotCarry(what: string): string {
    return `Toolwire cannot carry ${what} over to ${this.format.name}.`;
  }

  /** A setting such as `{type: "enabled"}` is lost as a whole for the reason that was given for one of its keys. */
  #whyValueLost(value: Json, at: Path): string {
    const reason = members(asObject(value))
      .map(([key]) => this.#reasons.get(pathKey([...at, key])))
      .find(Boolean);
    const name = at.findLast((step) => typeof step === 'string');
    return reason ?? this.#cannotCarry(name === undefined ? 'this value' : code(name));
  }

  #whyLost(part: Part): string {
    const { name } = this.format;
    if (part.type === 'reasoning') return `${name} accepts only its own reasoning.`;
    if (part.type !== 'file') return this.#cannotCarry(code(part.type === 'opaque' ? part.label : part.type));
    if (part.fileId)
      return `This file was uploaded to ${part.storedBy ?? 'another provider'}. Send its contents instead.`;
    return `${name} cannot take this ${part.kind} ${part.url ? 'by its address. Send its contents instead' : `(${part.mediaType ?? 'of unknown type'}) here`}.`;
  }

  #find(path: Path): Linked | undefined {
    return path.reduce<Linked | undefined>((node, step) => node?.below.get(step), this.#linked);
  }

  #lose(path: Path, message: string): void {
    const key = pathKey(path);
    if (!this.losses.has(key)) this.losses.set(key, { kind: 'lost', path, message: this.#reasons.get(key) ?? message });
  }
}

/** What a codec wrote from `source`, with a `lost` change for everything that it left out. */
export function withLosses(format: BasicFormat, source: Source, written: Written): Written {
  const { envelopes = [], turns = [], parts = [], tools = [], addedTools = [], output } = source;
  const finder = new LossFinder(format, written);
  for (const tool of [...tools, ...addedTools, ...(output ? [output] : [])]) finder.tool(tool);
  for (const part of parts) finder.part(part);
  for (const turn of turns) {
    for (const part of turn.parts) finder.part(part);
    for (const native of [turn.native, ...(turn.envelopes ?? [])]) finder.native(native);
  }
  for (const envelope of envelopes) finder.native(envelope);
  return { ...written, changes: [...written.changes.filter(({ kind }) => kind !== 'lost'), ...finder.losses.values()] };
}
