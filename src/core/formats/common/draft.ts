import type { Part } from '../../model/conversation';
import type { Json, JsonObject } from '../../model/json';
import { PathMap, type Link, type Path } from '../../model/path';
import type { Note } from '../../model/problem';
import { code } from '../../model/words';
import type { Written } from '../wire-format';

/** The notes and links that build up while a body is written. */
export class Draft {
  readonly notes: Note[] = [];
  readonly links: Link[] = [];
  readonly #changedInputs: Note[] = [];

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
    this.notes.push({ kind: 'added', path, message });
  }

  /** For a change noticed before its place in the output is known. */
  changed(inputPath: Path, message: string): void {
    this.#changedInputs.push({ kind: 'changed', path: inputPath, message });
  }

  lost(inputPath: Path, message: string): void {
    this.notes.push({ kind: 'lost', path: inputPath, message });
  }

  lose(part: Part): void {
    if (part.type === 'reasoning') this.lost(part.at, 'Reasoning is bound to the API that produced it.');
    else this.lost(part.at, `${code(part.type === 'opaque' ? part.label : part.type)} has no counterpart here.`);
  }

  finish(body: JsonObject): Written {
    const forward = new PathMap(this.#changedInputs.length > 0 ? this.links : []);
    const changed = this.#changedInputs.map((note) => ({ ...note, path: forward.follow(note.path) ?? [] }));
    return { body, notes: [...this.notes, ...changed], links: this.links };
  }
}
