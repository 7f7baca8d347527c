import { asArray, omit, pick, type Json, type JsonObject } from '../json/value';
import { ANNOTATIONS, COMBINATORS, isConstraint, TYPE_NAMES } from './keywords';
import { mapSchema, typesOf } from './walk';

const NULL: JsonObject = { type: 'null' };

export const annotationsOf = (node: JsonObject): JsonObject => pick(node, ANNOTATIONS);

export const constraintsBeside = (node: JsonObject, keyword: string): string[] =>
  Object.keys(node).filter((other) => other !== keyword && isConstraint(other));

/** The same schema, accepting `null` as well. */
export function withNull(node: JsonObject): JsonObject {
  if (Array.isArray(node.anyOf) && constraintsBeside(node, 'anyOf').length === 0) {
    return { ...node, anyOf: [...node.anyOf, NULL] };
  }
  if (['$ref', 'const', ...COMBINATORS].some((keyword) => node[keyword] !== undefined)) {
    return { anyOf: [omit(node, ANNOTATIONS), NULL], ...annotationsOf(node) };
  }
  const types = typesOf(node);
  if (types.length === 0 || !types.every((type) => TYPE_NAMES.includes(type))) return node;
  const values = asArray(node.enum);
  return {
    ...node,
    type: [...new Set([...types, 'null'])],
    ...(values.length > 0 && !values.includes(null) && { enum: [...values, null] }),
  };
}

export type ReportChange = (keyword: string, message: string) => void;

function withNumericBound(node: JsonObject, flag: string, bound: string, tell: ReportChange): JsonObject {
  if (typeof node[flag] !== 'boolean') return node;
  tell(flag, `\`${flag}\` is a number in current JSON Schema, not a flag.`);
  if (!node[flag] || node[bound] === undefined) return omit(node, [flag]);
  return { ...omit(node, [bound]), [flag]: node[bound] };
}

/** One schema's draft-04, draft-07 and OpenAPI spellings in draft 2020-12. Its children are left alone. */
export function moderniseNode(original: JsonObject, tell: ReportChange = () => undefined): JsonObject {
  let node = withNumericBound(original, 'exclusiveMinimum', 'minimum', tell);
  node = withNumericBound(node, 'exclusiveMaximum', 'maximum', tell);
  if (Array.isArray(node.items)) {
    tell('items', 'A list under `items` is the draft-07 spelling of a tuple.');
    const rest = node.additionalItems === undefined ? {} : { items: node.additionalItems };
    node = { ...omit(node, ['items', 'additionalItems']), prefixItems: node.items, ...rest };
  }
  if (node.nullable === undefined) return node;
  tell('type', "OpenAPI's `nullable` is written as a union with `null`.");
  const plain = omit(node, ['nullable']);
  return node.nullable === true ? withNull(plain) : plain;
}

export const modernise = (schema: Json): Json => mapSchema(schema, moderniseNode);
