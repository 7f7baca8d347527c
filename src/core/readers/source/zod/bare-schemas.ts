import * as z from 'zod';
import { outlineAt } from '../definition';
import { contains, type Syntax } from '../syntax';
import type { Candidate } from './candidate';
import { evaluate } from './evaluate';
import type { Scope } from './scope';
import { Fields, Schema, type Value } from './values';

export interface Found {
  candidate: Candidate;
  scope: Scope;
}

const hasOnlySchemas = (value: Value): boolean =>
  value instanceof Fields && value.size > 0 && [...value.keys()].every((key) => value.read(key) instanceof Schema);

/** The schemas that no other schema uses. Without a tool around them, each stands for one. */
export function bareSchemas(nodes: readonly Syntax[], newScope: () => Scope): Found[] {
  const all: (Found & { value: Value })[] = [];
  for (const node of nodes) {
    const previous = all.at(-1)?.candidate.node;
    if (!/^(?:Call|Object)Expression$/.test(node.type) || (previous && contains(previous, node))) continue;
    const scope = newScope();
    const value = evaluate(node, scope);
    const schema = { outline: outlineAt(node), value: () => value };
    if (value instanceof Schema || hasOnlySchemas(value))
      all.push({ candidate: { node, wrapper: '', schema }, scope, value });
  }
  // Of two schemas that use each other, the later one is kept.
  const used = new Set<Syntax>();
  const roots = all.toReversed().filter(({ candidate, scope }) => {
    if (used.has(candidate.node)) return false;
    for (const node of scope.visited) if (node !== candidate.node) used.add(node);
    return true;
  });
  const unused = roots.filter(({ candidate }) => !used.has(candidate.node)).reverse();
  const objects = unused.filter(({ value }) => !(value instanceof Schema) || value.zod instanceof z.ZodObject);
  return objects.length > 0 ? objects : unused;
}
