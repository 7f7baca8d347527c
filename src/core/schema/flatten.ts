import { asArray, asObject, isObject, omit, type Json, type JsonObject } from '../json/value';
import { LimitError, MAX_SCHEMA_NODES } from '../limits';
import { count } from '../words';
import { ANNOTATIONS, DEFINITION_KEYWORDS } from './keywords';
import { mergeSchemas } from './merge';
import { annotationsOf, constraintsBeside, moderniseNode } from './modernise';
import { facetsOf, resolveRef } from './walk';

/** Folds `allOf`, and a `$ref` with constraints beside it, into one plain schema. */
export class Flattener {
  #budget = MAX_SCHEMA_NODES;

  constructor(readonly root: Json) {}

  /** Counts one schema written out. Inlining can multiply a small schema without end. */
  spend(): void {
    if (--this.#budget >= 0) return;
    throw new LimitError(`A schema here expands to over ${count(MAX_SCHEMA_NODES, 'part')}, which is the limit.`);
  }

  /** `inlined` holds the references being written out above this place, and gains those written out here. */
  flatten(node: JsonObject, inlined: Set<string>, trail: readonly string[] = [...inlined]): JsonObject | undefined {
    this.spend();
    let merged: JsonObject | undefined = omit(node, ['allOf', '$ref']);
    const parts: { part?: Json; trail: readonly string[] }[] = asArray(node.allOf).map((part) => ({ part, trail }));
    if (typeof node.$ref === 'string') {
      if (trail.includes(node.$ref)) return undefined;
      inlined.add(node.$ref);
      parts.push({ part: resolveRef(this.root, node.$ref), trail: [...trail, node.$ref] });
    }
    for (const { part, trail: partTrail } of parts) {
      if (part === true) continue;
      const flat = isObject(part) && this.flatten(omit(moderniseNode(part), DEFINITION_KEYWORDS), inlined, partTrail);
      merged = merged && flat ? mergeSchemas(merged, flat) : undefined;
    }
    return merged;
  }

  /** Whether a union's branches bring keys that the schema around it does not list. */
  addsProperties(node: JsonObject, branches: Json[]): boolean {
    const own = asObject(node.properties);
    return facetsOf(branches, this.root).some((branch) =>
      Object.keys(asObject(branch.properties)).some((key) => !Object.hasOwn(own, key)),
    );
  }
}

/** Pydantic 1 wraps a described `$ref` in an `allOf` of one. That needs no inlining. */
export function unwrapLoneAllOf(node: JsonObject): JsonObject {
  const [only, ...others] = asArray(node.allOf);
  if (!isObject(only) || others.length > 0 || constraintsBeside(node, 'allOf').length > 0) return node;
  return unwrapLoneAllOf({ ...moderniseNode(only), ...omit(node, ['allOf']) });
}

/** Moves the keywords beside a union into each branch, where they mean the same. */
export function distribute(node: JsonObject, keyword: string): JsonObject {
  const common = omit(node, [keyword, ...ANNOTATIONS]);
  return { anyOf: asArray(node[keyword]).map((branch) => ({ ...common, allOf: [branch] })), ...annotationsOf(node) };
}
