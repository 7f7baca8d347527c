import { asObject, isSameJson, mapMembers, members, omit, type Json, type JsonObject } from '../json/value';
import type { FunctionTool } from '../model/tool';
import { ANNOTATIONS } from '../schema/keywords';
import { moderniseNode } from '../schema/modernise';
import { acceptsNull, mapSchema, schemaNodes, unsetKeywords } from '../schema/walk';

/** What an exported program checks a value against: the same two schemas as `checkValue`. */
export interface Schemas extends JsonObject {
  sent: Json;
  /** Present where strict mode rewrote the schema. */
  written?: Json;
}

/** Ajv reports errors in this order. Python's jsonschema follows the schema's own order, so it is given the same. */
const KEYWORD_ORDER = (
  'type $ref const enum not anyOf oneOf allOf if maximum minimum exclusiveMaximum exclusiveMinimum multipleOf ' +
  'maxLength minLength pattern format maxItems minItems prefixItems items contains uniqueItems ' +
  'maxProperties minProperties required propertyNames additionalProperties properties patternProperties'
).split(' ');

const rankOf = (keyword: string): number =>
  KEYWORD_ORDER.includes(keyword) ? KEYWORD_ORDER.indexOf(keyword) : KEYWORD_ORDER.length;

const NOT_NEEDED = [...ANNOTATIONS, '$schema', '$id', 'id', '$async'];

/** In draft 2020-12, without what only a reader needs. */
const forValidation = (schema: Json): Json =>
  mapSchema(schema, (node) => {
    const kept = omit(moderniseNode(node), [...NOT_NEEDED, ...unsetKeywords(node)]);
    return Object.fromEntries(members(kept).sort(([one], [other]) => rankOf(one) - rankOf(other)));
  });

/** Lists, under `takesNull`, the keys of each object whose `null` is a real value. */
const withNullableKeys = (root: Json): Json =>
  mapSchema(root, (node) => {
    const accepts = mapMembers(asObject(node.properties), (member) => acceptsNull(member, root));
    const takesNull = Object.keys(accepts).filter((key) => accepts[key]);
    return { ...node, takesNull: takesNull.length > 0 ? takesNull : undefined };
  });

export function schemasOf(asSent: FunctionTool, asWritten: FunctionTool | undefined): Schemas {
  const sent = forValidation(asSent.schema ?? {});
  if (!asSent.strict || asWritten?.schema === undefined) return { sent };
  const written = forValidation(asWritten.schema);
  return isSameJson(sent, written) ? { sent } : { sent, written: withNullableKeys(written) };
}

/** Every part of these schemas. A program carries only the code that they call for. */
export const nodesIn = (all: readonly Schemas[]): JsonObject[] =>
  all.flatMap(({ sent, written = {} }) => [sent, written].flatMap(schemaNodes)).map(({ schema }) => asObject(schema));
