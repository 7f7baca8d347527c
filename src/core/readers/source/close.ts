import { asObject, isObject, type JsonObject } from '../../json/value';
import { mapSchema } from '../../schema/walk';

/** The schema with each object closed to other keys and, for `strict`, each of its fields required. */
export const closeObjects = (schema: JsonObject, { strict = false } = {}): JsonObject =>
  asObject(
    mapSchema(schema, (node) => {
      if (!isObject(node.properties)) return node;
      const required = strict ? Object.keys(node.properties) : node.required;
      return { ...node, required, additionalProperties: node.additionalProperties ?? false };
    }),
  );
