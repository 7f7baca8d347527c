import type { Item } from '../../core/decode/items';
import { valueAt } from '../../core/json/path';
import { printJson } from '../../core/json/print';
import { asObject, isObject, mapMembers, type Json, type JsonObject } from '../../core/json/value';
import type { CallPart } from '../../core/model/conversation';
import { functionsIn } from '../../core/model/tool';
import { typeOfValue } from '../../core/schema/walk';
import { parseJson } from '../../core/text/parse-json';

// A paste's tools, as text for Define's editor.

/** The name given to an output shape that has none. */
export const ANSWER = 'answer';

function schemaOf(value: Json): JsonObject {
  if (Array.isArray(value)) return { type: 'array', items: schemaOf(value[0] ?? '') };
  if (isObject(value)) return { type: 'object', properties: mapMembers(value, schemaOf) };
  return { type: value === null ? ['string', 'null'] : typeOfValue(value) };
}

/** Definitions for tools that the paste only calls. */
export function inferredTools(calls: readonly CallPart[]): string | undefined {
  const lastArgs = new Map(calls.map(({ name, argsText }) => [name, argsText]));
  const tools = [...lastArgs].map(([name, argsText]) => ({
    name,
    strict: false,
    params: mapMembers(asObject(parseJson(argsText)), schemaOf),
  }));
  return tools.length > 0
    ? `// Inferred from the calls: the paste did not declare its tools.\n${printJson(tools)}`
    : undefined;
}

export function declaredTools(item: Item): string | undefined {
  if (item.kind === 'tools') return printJson(item.value);
  if (item.kind !== 'request' && item.kind !== 'history') return undefined;
  const { tools, output } = item.conversation;
  const list: Json[] =
    item.kind === 'request'
      ? tools.map(({ at }) => valueAt(item.body, at) ?? null)
      : functionsIn(tools).map(({ name, description, schema }) => ({ name, description, parameters: schema }));
  if (output) {
    const { name, description, strict, schema } = output;
    list.push({ name: name || ANSWER, description, strict, schema });
  }
  return list.length > 0 ? printJson(list) : undefined;
}
