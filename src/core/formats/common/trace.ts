import { PathMap, type Path, type PathLink } from '../../json/path';
import { omit, type Json, type JsonObject } from '../../json/value';
import type { Placed } from '../../model/native';
import type { Change } from '../../model/problem';
import type { Format } from '../../model/tool';
import type { Written } from '../wire-format';

/** The links and changes that build up while a body is written. Whatever gets no link counts as lost. */
export class Trace {
  readonly changes: Change[] = [];
  readonly links: PathLink[] = [];
  readonly #changedInputs: Change[] = [];

  constructor(readonly format: Format) {}

  /** A trace that is thrown away, for trying a way of writing. */
  probe(): Trace {
    return new Trace(this.format);
  }

  link(from: Path | undefined, to: Path): void {
    // Values made up in code come from nowhere.
    if (from?.length) this.links.push({ from, to });
  }

  /** Adds `value` to `list`, which will stand at `listAt`, and records where it came from. */
  push(list: Json[], listAt: Path, value: Json, from: Path): void {
    this.link(from, [...listAt, list.length]);
    list.push(value);
  }

  /** Gives one of the fields that only some formats can say, and records that it will stand at `to`. */
  take<Node extends Pick<Placed, 'origins'>, Key extends keyof Node & string>(
    node: Node,
    key: Key,
    to: Path,
  ): Node[Key] {
    if (node[key] !== undefined) this.link(node.origins?.[key], to);
    return node[key];
  }

  /** What was written for `node`, with those of its native fields that this format understands. */
  withNative({ native }: Pick<Placed, 'native'>, written: JsonObject, to: Path): JsonObject {
    if (native?.format !== this.format) return written;
    const fields = omit(native.raw, [
      ...Object.keys(written),
      ...native.portable.map((key) => key.replace(/\..*/, '')),
    ]);
    for (const key of Object.keys(fields)) this.link([...native.at, key], [...to, key]);
    return { ...written, ...fields };
  }

  added(path: Path, message: string): void {
    this.changes.push({ kind: 'added', path, message });
  }

  /** For a change noticed before its place in the output is known. */
  changed(inputPath: Path | undefined, message: string): void {
    this.#changedInputs.push({ kind: 'changed', path: inputPath ?? [], message });
  }

  /** Says why something is left out, where there is more to say than that the format cannot hold it. */
  explainLoss(inputPath: Path | undefined, message: string): void {
    if (inputPath) this.changes.push({ kind: 'lost', path: inputPath, message });
  }

  finish(body: JsonObject): Written {
    const forward = new PathMap(this.#changedInputs.length > 0 ? this.links : []);
    const changed = this.#changedInputs.map((change) => ({ ...change, path: forward.follow(change.path) ?? [] }));
    return { body, changes: [...this.changes, ...changed], links: this.links };
  }
}
