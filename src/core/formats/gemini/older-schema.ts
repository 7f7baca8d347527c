import type { Path } from '../../json/path';
import {
  asArray,
  asObject,
  asText,
  isObject,
  mapMembers,
  members,
  omit,
  pick,
  type Json,
  type JsonObject,
} from '../../json/value';
import { LimitError, MAX_SCHEMA_NODES } from '../../limits';
import type { Change } from '../../model/problem';
import { describeConstraints } from '../../schema/described';
import type { Dialect } from '../../schema/dialect';
import { mergeSchemas } from '../../schema/merge';
import { moderniseNode } from '../../schema/modernise';
import { requiredOf, resolveRef, typesOf } from '../../schema/walk';
import { code } from '../../words';

/** The fields of Gemini's `Schema` message. Any other key fails the request. */
export const OLDER_KEYWORDS = (
  'type format title description nullable enum items properties required anyOf default example pattern minimum maximum ' +
  'propertyOrdering minItems maxItems minLength maxLength minProperties maxProperties'
).split(' ');

/** These say nothing that the model needs once references are written out and objects are closed anyway. */
const DROPPED = ['$schema', '$id', '$comment', '$defs', 'definitions'];

class OlderSchemaWriter {
  readonly changes: Change[] = [];
  #nodes = 0;

  constructor(readonly root: Json) {}

  /** `refs` are the references that are being written out around this place. */
  write(schema: Json, path: Path, refs: readonly string[]): JsonObject {
    if (++this.#nodes > MAX_SCHEMA_NODES)
      throw new LimitError('This schema is too large once its references are written out.');
    const node = moderniseNode(asObject(schema));
    if (typeof node.$ref === 'string') return this.#inlined(node, node.$ref, path, refs);
    const merged = asArray(node.allOf).reduce<JsonObject | undefined>(
      (all, one) => all && this.#merged(all, one),
      omit(node, ['allOf']),
    );
    if (merged && Array.isArray(node.allOf)) {
      this.#tell(path, 'There is no `allOf` here, so its schemas were merged.');
      return this.write(merged, path, refs);
    }
    const typed = this.#withOneType(this.#withAnyOf(node, path), path);
    const deeper = (child: Json, ...steps: Path): JsonObject => this.write(child, [...path, ...steps], refs);
    return this.#withoutOthers(
      {
        ...typed,
        ...(isObject(typed.properties) && {
          properties: mapMembers(typed.properties, (child, key) => deeper(child, 'properties', key)),
        }),
        ...(Array.isArray(typed.anyOf) && { anyOf: typed.anyOf.map((child, index) => deeper(child, 'anyOf', index)) }),
        ...(typed.type === 'ARRAY' && { items: deeper(typed.items ?? {}, 'items') }),
      },
      path,
    );
  }

  #merged(all: JsonObject, branch: Json): JsonObject | undefined {
    const { $ref } = asObject(branch);
    return mergeSchemas(all, asObject(typeof $ref === 'string' ? resolveRef(this.root, $ref) : branch));
  }

  #inlined(node: JsonObject, ref: string, path: Path, refs: readonly string[]): JsonObject {
    const target = resolveRef(this.root, ref);
    if (target === undefined || refs.includes(ref)) {
      this.#tell(
        path,
        `There are no references here, and ${code(ref)} cannot be written out, so any object is allowed in its place.`,
      );
      return { type: 'OBJECT', description: node.description };
    }
    this.#tell(path, 'There are no references here, so each is written out where it is used.');
    return this.write({ ...asObject(target), ...omit(node, ['$ref']) }, path, [...refs, ref]);
  }

  /** A choice among schemas, with `null` taken out of it. */
  #withAnyOf(node: JsonObject, path: Path): JsonObject {
    if (!Array.isArray(node.anyOf ?? node.oneOf)) return node;
    if (!node.anyOf) this.#tell([...path, 'anyOf'], '`oneOf` is written as `anyOf` here.');
    const branches = asArray(node.anyOf ?? node.oneOf);
    const anyOf = branches.filter((branch) => asObject(branch).type !== 'null');
    return { ...omit(node, ['oneOf']), anyOf, nullable: anyOf.length < branches.length || undefined };
  }

  #withOneType(node: JsonObject, path: Path): JsonObject {
    const values = node.const === undefined ? node.enum : [node.const];
    const plain = { ...omit(node, ['const']), enum: values };
    const all = Array.isArray(node.anyOf) && node.type === undefined ? [] : typesOf(plain);
    const [type, ...others] = all.filter((name) => name !== 'null');
    if (all.length > 1)
      this.#tell([...path, 'type'], 'There are no lists of types here. `nullable` or `anyOf` says the same.');
    const nullable = all.includes('null') || node.nullable;
    if (others.length > 0)
      return { ...omit(plain, ['type']), nullable, anyOf: [type, ...others].map((name) => ({ type: name })) };
    return {
      ...plain,
      type: type?.toUpperCase(),
      nullable,
      enum: Array.isArray(values) ? values.filter((value) => value !== null) : undefined,
    };
  }

  #withoutOthers(node: JsonObject, path: Path): JsonObject {
    const isKept = ([keyword, value]: [string, Json]): boolean => {
      if (keyword === 'enum') return asArray(value).every((item) => typeof item === 'string');
      if (keyword === 'format') return node.type !== 'STRING' || value === 'date-time' || value === 'enum';
      return OLDER_KEYWORDS.includes(keyword);
    };
    const others = members(node).filter((member) => !isKept(member));
    const moved = others.flatMap(([keyword, value]) =>
      DROPPED.includes(keyword) || (keyword === 'additionalProperties' && value === false) ? [] : keyword,
    );
    const kept = omit(
      node,
      others.map(([keyword]) => keyword),
    );
    if (Array.isArray(node.required))
      kept.required = requiredOf(node).filter((key) => Object.hasOwn(asObject(node.properties), key));
    if (moved.length === 0) return kept;
    for (const keyword of moved)
      this.#tell([...path, 'description'], `${code(keyword)} is not supported here, so it moved into the description.`);
    return { ...kept, description: describeConstraints(asText(node.description), pick(node, moved)) };
  }

  #tell(path: Path, message: string): void {
    this.changes.push({ kind: 'changed', path, message });
  }
}

/** Says a JSON Schema as the `Schema` message that `parameters` and `responseSchema` take. Throws only `LimitError`. */
export const olderSchema: Dialect = (schema) => {
  const writer = new OlderSchemaWriter(schema);
  return { schema: writer.write(schema, [], []), changes: writer.changes, links: [] };
};
