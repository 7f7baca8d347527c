import * as z from 'zod';
import { asObject, isObject, mapMembers, omit, type JsonObject } from '../../../json/value';
import { withNull } from '../../../schema/modernise';
import { acceptsNull, mapSchema, requiredOf } from '../../../schema/walk';
import { unknowable } from '../../tools/read-problem';
import { closeObjects } from '../close';
import { outlineAt, placedAt, type Placed } from '../definition';
import { UNKNOWN_SCHEMA } from '../problems';
import { quote, type Syntax } from '../syntax';
import type { Conversion } from './frameworks';
import { fitOutline, outlineOfFields } from './outlines';
import type { Replay } from './replay';
import { Fields, Schema, toJson, Unknown, type Value } from './values';

const NO_ARGUMENTS: JsonObject = { type: 'object', properties: {} };

/** Whether an object is a JSON Schema, as opposed to an object of Zod schemas. */
export const isJsonSchema = (value: Value): boolean =>
  value instanceof Fields && (typeof value.read('type') === 'string' || value.read('properties') instanceof Fields);

/** In strict mode a field that may be left out is sent as `null`. */
function withNullsForOptional(node: JsonObject, root: JsonObject): JsonObject {
  if (!isObject(node.properties)) return node;
  const required = new Set(requiredOf(node));
  const properties = mapMembers(node.properties, (property, key) =>
    required.has(key) || acceptsNull(property, root) ? property : withNull(asObject(property)),
  );
  return { ...node, properties };
}

function convert({ zod, outline }: Schema, node: Syntax, conversion: Conversion, replay: Replay): Placed<JsonObject> {
  const unrepresentable = ({ zodSchema }: { zodSchema: unknown }): 'any' => {
    const origin = replay.origins.get(zodSchema) ?? node;
    const message = `${quote(origin)} has no JSON Schema, so it is shown as any value. Zod 4 throws an error here. Use a type that JSON has, such as \`z.iso.datetime()\` for a date.`;
    replay.problems.push(unknowable(message, origin));
    return 'any';
  };
  try {
    const made = omit(z.toJSONSchema(zod, { io: conversion.io, unrepresentable }) as JsonObject, ['$schema']);
    const open = conversion.strict ? asObject(mapSchema(made, (part) => withNullsForOptional(part, made))) : made;
    const value = (conversion.closesObjects ?? conversion.strict) ? closeObjects(open, conversion) : open;
    return { value, outline: fitOutline(outline, value) };
  } catch (error) {
    replay.problems.push(unknowable(`Zod cannot make a JSON Schema of this. ${(error as Error).message}.`, node));
    return placedAt(NO_ARGUMENTS, node);
  }
}

/** The JSON Schema for what a definition gives as its schema: Zod, an object of Zod schemas, JSON Schema, or nothing. */
export function toJsonSchema(value: Value, node: Syntax, conversion: Conversion, replay: Replay): Placed<JsonObject> {
  if (value instanceof Schema) return convert(value, node, conversion, replay);
  if (value instanceof Fields && isJsonSchema(value))
    return { value: asObject(toJson(value, node, replay.reportUnknown)), outline: outlineOfFields(value) };
  if (value instanceof Fields) {
    const outline = outlineAt(value.node, [['properties', outlineOfFields(value)]]);
    return convert(new Schema(z.object(replay.shapeOf(value, node)), outline), node, conversion, replay);
  }
  if (value !== undefined) {
    const at = value instanceof Unknown ? value.node : node;
    const message = `The schema ${quote(at)} is not in this text or is not Zod, so the arguments were not read. Paste its definition too.`;
    replay.problems.push({ ...unknowable(message, at), id: UNKNOWN_SCHEMA });
  }
  return placedAt(NO_ARGUMENTS, node);
}
