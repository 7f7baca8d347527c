import { valueAt, type Path } from '../json/path';
import {
  asArray,
  asObject,
  asObjects,
  asString,
  isObject,
  mapMembers,
  members,
  type Json,
  type JsonObject,
} from '../json/value';
import { COMBINATORS, isConstraint, SCHEMA_KEYWORDS, SCHEMA_MAP_KEYWORDS } from './keywords';

export interface SchemaNode {
  schema: Json;
  path: Path;
}

/** Every schema within `root`, parents first. References are not followed. */
export function schemaNodes(root: Json): SchemaNode[] {
  const nodes: SchemaNode[] = [];
  const visit = (schema: Json, path: Path): void => {
    nodes.push({ schema, path });
    for (const [keyword, value] of members(asObject(schema))) {
      if (SCHEMA_MAP_KEYWORDS.includes(keyword)) {
        for (const [name, child] of members(asObject(value))) visit(child, [...path, keyword, name]);
      } else if (SCHEMA_KEYWORDS.includes(keyword)) {
        if (Array.isArray(value)) value.forEach((child, index) => visit(child, [...path, keyword, index]));
        else visit(value, [...path, keyword]);
      }
    }
  };
  visit(root, []);
  return nodes;
}

/** A copy of `root` with `change` made to every schema within it, parents first. */
export function mapSchema(root: Json, change: (node: JsonObject) => JsonObject): Json {
  if (!isObject(root)) return root;
  const deeper = (child: Json): Json => mapSchema(child, change);
  return mapMembers(change(root), (value, keyword) => {
    if (SCHEMA_MAP_KEYWORDS.includes(keyword) && isObject(value)) return mapMembers(value, deeper);
    if (!SCHEMA_KEYWORDS.includes(keyword)) return value;
    return Array.isArray(value) ? value.map(deeper) : deeper(value);
  });
}

const decodeStep = (step: string): string =>
  step
    .replace(/(?:%[\da-f]{2})+/gi, (bytes) => new URLSearchParams(`_=${bytes}`).get('_') ?? bytes)
    .replaceAll('~1', '/')
    .replaceAll('~0', '~');

/** The path that a local `$ref` points at. Remote references have none: they are never fetched. */
export const refPath = (ref: string): Path | undefined =>
  ref === '#' || ref.startsWith('#/') ? ref.split('/').slice(1).map(decodeStep) : undefined;

export function resolveRef(root: Json, ref: string): Json | undefined {
  const path = refPath(ref);
  return path && valueAt(root, path);
}

export function typeOfValue(value: Json): string {
  if (value === null) return 'null';
  if (Array.isArray(value)) return 'array';
  return typeof value === 'bigint' || Number.isInteger(value) ? 'integer' : typeof value;
}

/** The types that a schema declares or, failing that, plainly implies. Empty if it says nothing. */
export function typesOf(node: JsonObject): string[] {
  if (typeof node.type === 'string') return [node.type];
  if (node.type !== undefined) return asArray(node.type).filter((type) => typeof type === 'string');
  const values = node.const === undefined ? asArray(node.enum) : [node.const];
  if (values.length > 0) return [...new Set(values.map(typeOfValue))];
  if (isObject(node.properties) || isObject(node.additionalProperties)) return ['object'];
  return node.items !== undefined || node.prefixItems !== undefined ? ['array'] : [];
}

export const requiredOf = (node: JsonObject): string[] =>
  asArray(node.required).filter((key) => typeof key === 'string');

/** Serialisers write a keyword that was never set as `null`. */
export const unsetKeywords = (node: JsonObject): string[] =>
  Object.keys(node).filter((keyword) => node[keyword] === null && keyword !== 'const' && isConstraint(keyword));

/** The schemas that apply to an object only if some condition holds. */
export const consequencesOf = (node: JsonObject): JsonObject[] =>
  [node, ...asObjects(node.allOf)]
    .flatMap(({ then, else: otherwise, dependentSchemas, dependentRequired }) => [
      then,
      otherwise,
      ...Object.values(asObject(dependentSchemas)),
      ...Object.values(asObject(dependentRequired)).map((required) => ({ required })),
    ])
    .filter(isObject);

export function acceptsNull(schema: Json | undefined, root: Json, seen = new Map<Json, boolean>()): boolean {
  if (!isObject(schema)) return schema !== false;
  if (schema.nullable === true) return true;
  const known = seen.get(schema);
  if (known !== undefined) return known;
  seen.set(schema, false);
  const accepts = (child: Json | undefined): boolean => acceptsNull(child, root, seen);
  const types = typesOf(schema);
  const answer =
    (types.length === 0 || types.includes('null')) &&
    (!Array.isArray(schema.enum) || schema.enum.includes(null)) &&
    (schema.const ?? null) === null &&
    !(isObject(schema.not) && Object.keys(schema.not).length === 0) &&
    (typeof schema.$ref !== 'string' || accepts(resolveRef(root, schema.$ref))) &&
    asArray(schema.allOf).every(accepts) &&
    [schema.anyOf, schema.oneOf].every((branches) => !Array.isArray(branches) || branches.some(accepts));
  seen.set(schema, answer);
  return answer;
}

/** A schema and every other that applies to the same value through `$ref` or a combinator. */
export function facetsOf(schemas: readonly (Json | undefined)[], root: Json): JsonObject[] {
  const facets = new Set(schemas.filter(isObject));
  for (const facet of facets) {
    const target = typeof facet.$ref === 'string' ? resolveRef(root, facet.$ref) : undefined;
    for (const next of [target, ...COMBINATORS.flatMap((keyword) => asArray(facet[keyword]))]) {
      if (isObject(next)) facets.add(next);
    }
  }
  return [...facets];
}

/** The first `$ref` that leads back to where it stands, with the references on the way. */
export function findCycle(root: Json): { path: Path; refs: string[] } | undefined {
  const cleared = new Set<string>();
  const search = (trail: string[]): ReturnType<typeof findCycle> => {
    const from = trail.at(-1) ?? '#';
    for (const { schema, path } of schemaNodes(resolveRef(root, from) ?? null)) {
      const ref = asString(asObject(schema).$ref);
      const isDefinition = path[0] === '$defs' || path[0] === 'definitions';
      if (ref === undefined || isDefinition || cleared.has(ref)) continue;
      if (trail.includes(ref)) {
        return { path: [...(refPath(from) ?? []), ...path], refs: [...trail.slice(trail.indexOf(ref)), ref] };
      }
      const cycle = search([...trail, ref]);
      if (cycle) return cycle;
    }
    cleared.add(from);
    return undefined;
  };
  return search(['#']);
}
