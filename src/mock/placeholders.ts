import { compactJson } from '../core/json/print';
import { asObject, getOwn, isObject, mapMembers, type Json, type JsonObject } from '../core/json/value';
import type { NamedCall } from '../core/loop/steps';
import { functionsIn, type Tool } from '../core/model/tool';
import { acceptsNull, facetsOf, requiredOf } from '../core/schema/walk';
import { parseJson } from '../core/text/parse-json';

function filled(value: Json, schema: Json | undefined, root: Json): Json {
  const facets = facetsOf([schema], root);
  if (Array.isArray(value)) return value.map((item) => filled(item, facets.find(({ items }) => items)?.items, root));
  if (!isObject(value)) return value;
  const propertyOf = (facet: JsonObject, key: string): Json | undefined => getOwn(asObject(facet.properties), key);
  const missingFrom = (facet: JsonObject): string[] =>
    requiredOf(facet).filter((key) => getOwn(value, key) === undefined);
  const fitting = facets.find(
    (facet) =>
      isObject(facet.properties) &&
      Object.keys(value).every((key) => propertyOf(facet, key) !== undefined) &&
      missingFrom(facet).every((key) => acceptsNull(propertyOf(facet, key), root)),
  );
  if (!fitting) return value;
  return {
    ...mapMembers(value, (member, key) => filled(member, propertyOf(fitting, key), root)),
    ...Object.fromEntries(missingFrom(fitting).map((key) => [key, null])),
  };
}

/** A call as a model would write it under strict mode, which may ask for `null` in place of a key that is left out. */
export function withPlaceholderNulls(call: NamedCall, tools: readonly Tool[]): NamedCall {
  const tool = functionsIn(tools).find(({ name }) => name === call.name);
  const args = parseJson(call.argsText);
  if (!tool?.strict || tool.schema === undefined || args === undefined) return call;
  return { ...call, argsText: compactJson(filled(args, tool.schema, tool.schema)) };
}
