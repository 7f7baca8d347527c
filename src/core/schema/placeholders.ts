import { applyEdits } from '../json/edit';
import type { Path } from '../json/path';
import { asArray, asObject, getOwn, isObject, isSameJson, members, type Json, type JsonObject } from '../json/value';
import { moderniseNode } from './modernise';
import { acceptsNull, facetsOf, requiredOf } from './walk';

/** Rules out the branches of a union that a tag such as `kind: "card"` does not select. */
function couldDescribe(facet: JsonObject, value: JsonObject): boolean {
  const properties = asObject(facet.properties);
  return (
    requiredOf(facet).every((key) => getOwn(value, key) !== undefined) &&
    members(value).every(([key, member]) => {
      const { const: only, enum: values } = asObject(getOwn(properties, key));
      const allowed = only === undefined ? values : [only];
      return member === null || !Array.isArray(allowed) || allowed.some((one) => isSameJson(one, member));
    })
  );
}

/** Strict mode sends every key of the branch it chose, so an exact match of keys settles a union. */
function likeliest(facets: JsonObject[], value: JsonObject): JsonObject[] {
  const possible = facets.filter((facet) => isObject(facet.properties) && couldDescribe(facet, value));
  const keys = Object.keys(value).sort();
  const exact = possible.filter((facet) => isSameJson(Object.keys(asObject(facet.properties)).sort(), keys));
  return [exact, possible].find((list) => list.length > 0) ?? facets;
}

function findPlaceholders(value: Json, schemas: (Json | undefined)[], root: Json, path: Path): Path[] {
  if (typeof value !== 'object' || value === null) return [];
  const facets = facetsOf(schemas, root);
  if (Array.isArray(value)) {
    const lists = facets.map((facet) => moderniseNode(facet));
    return value.flatMap((item, index) => {
      const itemSchemas = lists.map((list) => asArray(list.prefixItems)[index] ?? list.items);
      return findPlaceholders(item, itemSchemas, root, [...path, index]);
    });
  }
  const objects = likeliest(facets, value);
  return members(value).flatMap(([key, member]) => {
    const declaring = objects.filter((facet) => getOwn(asObject(facet.properties), key) !== undefined);
    const memberSchemas = declaring.map((facet) => getOwn(asObject(facet.properties), key));
    if (member !== null) return findPlaceholders(member, memberSchemas, root, [...path, key]);
    const isOptional = declaring.some((facet) => !requiredOf(facet).includes(key));
    return isOptional && !memberSchemas.some((schema) => acceptsNull(schema, root)) ? [[...path, key]] : [];
  });
}

/** Removes each `null` that only stands for "left out": the source has the key as optional and not nullable. */
export function dropPlaceholderNulls(value: Json, source: Json): { value: Json; dropped: Path[] } {
  const dropped = findPlaceholders(value, [source], source, []);
  return {
    value: applyEdits(
      value,
      dropped.map((path) => ({ op: 'remove', path })),
    ),
    dropped,
  };
}
