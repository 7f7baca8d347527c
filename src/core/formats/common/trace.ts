import { PathMap, type Path, type PathLink } from '../../json/path';
import type { Json, JsonObject } from '../../json/value';
import type { Part } from '../../model/conversation';
import type { Change } from '../../model/problem';
import { code } from '../../words';
import type { Written } from '../wire-format';

/** The notes and links that build up while a body is written. */
export class Trace {
  readonly changes: Change[] = [];
  readonly links: PathLink[] = [];
  readonly #changedInputs: Change[] = [];

  link(from: Path, to: Path): void {
    // Values made up in code come from nowhere.
    if (from.length > 0) this.links.push({ from, to });
  }

  /** Adds `value` to `list`, which will stand at `listAt`, and records where it came from. */
  push(list: Json[], listAt: Path, value: Json, from: Path): void {
    this.link(from, [...listAt, list.length]);
    list.push(value);
  }

  added(path: Path, message: string): void {
    this.changes.push({ kind: 'added', path, message });
  }

  /** For a change noticed before its place in the output is known. */
  changed(inputPath: Path, message: string): void {
    this.#changedInputs.push({ kind: 'changed', path: inputPath, message });
  }

  lost(inputPath: Path, message: string): void {
    this.changes.push({ kind: 'lost', path: inputPath, message });
  }

  lose(part: Part): void {
    if (part.type === 'reasoning') this.lost(part.at, 'Reasoning is bound to the API that produced it.');
    else this.lost(part.at, `${code(part.type === 'opaque' ? part.label : part.type)} has no counterpart here.`);
  }

  finish(body: JsonObject): Written {
    const forward = new PathMap(this.#changedInputs.length > 0 ? this.links : []);
    const changed = this.#changedInputs.map((change) => ({ ...change, path: forward.follow(change.path) ?? [] }));
    return { body, changes: [...this.changes, ...changed], links: this.links };
  }
}
