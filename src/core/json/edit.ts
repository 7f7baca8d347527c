import type { Path } from './path';
import { getOwn, isObject, members, setOwn, type Json } from './value';

/** One change to a JSON value. The same edit can be made to the value or to the text it was read from. */
export type Edit =
  | { op: 'set'; path: Path; value: Json }
  | { op: 'remove'; path: Path }
  | { op: 'rename'; path: Path; key: string }
  | { op: 'insert'; path: Path; value: Json };

/** The edits that end at one place, and those that go deeper. */
interface EditTree {
  here: Edit[];
  below: Map<string | number, EditTree>;
}

/** Applies all the edits at once. Every path refers to the value as it was, so their order is free. */
export function applyEdits(root: Json, edits: readonly Edit[]): Json {
  const tree: EditTree = { here: [], below: new Map() };
  for (const edit of edits) {
    let node = tree;
    for (const step of edit.path) {
      const child = node.below.get(step) ?? { here: [], below: new Map() };
      node.below.set(step, child);
      node = child;
    }
    node.here.push(edit);
  }
  return edited(root, tree) ?? null;
}

function edited(original: Json | undefined, tree: EditTree | undefined): Json | undefined {
  if (!tree) return original;
  if (tree.here.some(({ op }) => op === 'remove')) return undefined;
  const replacement = tree.here.findLast((edit) => edit.op === 'set');
  const value = replacement ? replacement.value : original;
  if (Array.isArray(value)) {
    return [...value, undefined].flatMap((item, index) => {
      const child = tree.below.get(index);
      const inserted = child?.here.flatMap((edit) => (edit.op === 'insert' ? [edit.value] : [])) ?? [];
      const kept = edited(item, child);
      return kept === undefined ? inserted : [...inserted, kept];
    });
  }
  if (!isObject(value)) return value;
  const result = {};
  for (const key of new Set([...members(value).map(([name]) => name), ...tree.below.keys()])) {
    const child = tree.below.get(key);
    const kept = edited(getOwn(value, String(key)), child);
    const renamed = child?.here.find((edit) => edit.op === 'rename');
    if (kept !== undefined) setOwn(result, renamed?.key ?? String(key), kept);
  }
  return result;
}
