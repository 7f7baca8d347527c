import type { Path } from '../../json/path';
import { asBoolean, asObject, asString, isObject, omit, type JsonObject } from '../../json/value';
import type { FunctionTool } from '../../model/tool';
import { resolveRef } from '../../schema/walk';

/** The name of a schema that has none of its own. */
export const UNNAMED = 'my_tool';

export const isBareSchema = (raw: JsonObject): boolean =>
  raw.type === 'object' || isObject(raw.properties) || ['$schema', '$defs', 'definitions'].some((key) => key in raw);

/** `order` for `#/$defs/order` and for `https://example.com/order.schema.json`. */
const lastName = (uri?: string): string | undefined => uri?.split(/[/#:]/).findLast(Boolean)?.split('.')[0];

/** A schema with no tool around it. Where it is only a reference, as for a recursive model, its target names it. */
export function readBareSchema(raw: JsonObject, at: Path): FunctionTool {
  const ref = asString(raw.$ref);
  const target = asObject(ref && resolveRef(raw, ref));
  const name = asString(raw.title ?? raw.name ?? target.title) ?? lastName(ref ?? asString(raw.$id)) ?? '';
  return {
    kind: 'function',
    name: name.replace(/[^\w-]+/g, '_').slice(0, 64) || UNNAMED,
    description: asString(raw.description ?? target.description),
    schema: omit(raw, ['name', 'description', 'strict']),
    strict: asBoolean(raw.strict),
    at,
    fieldsAt: at,
    schemaAt: at,
  };
}
