import type { Path } from '../../json/path';
import {
  asArray,
  asObject,
  asObjects,
  asText,
  isObject,
  isPresent,
  members,
  type Json,
  type JsonObject,
} from '../../json/value';
import type { FunctionTool, Tool } from '../../model/tool';
import { moderniseNode } from '../../schema/modernise';
import { mapSchema } from '../../schema/walk';
import { readFunction } from '../common/read-tool';
import { camelCase, keyIn } from './keys';

const BUILT_IN =
  /^(?:google(?:Search|Maps)\w*|codeExecution|urlContext|fileSearch|computerUse|retrieval|enterpriseWebSearch|mcpServers)$/;
const SNAKE_CASE_KEYWORD =
  /^(?:any_of|additional_properties|property_ordering|m(?:in|ax)_(?:items|length|properties))$/;

/** Vertex's older SDKs send enums as numbers. */
const NUMBERED_TYPES = [undefined, 'string', 'number', 'integer', 'boolean', 'array', 'object', 'null'];

const asNumeral = (value: Json): Json =>
  typeof value === 'string' && /^-?\d+(?:\.\d+)?$/.test(value) ? Number(value) : value;

/** The older `Schema` has types in capitals, numbers as strings and, from Python, keywords in snake case. */
function asJsonSchemaNode(node: JsonObject): JsonObject {
  const isNumeric = /^(?:integer|number)$/i.test(asText(node.type));
  const entries = members(node).flatMap(([key, value]): [string, Json][] => {
    const keyword = SNAKE_CASE_KEYWORD.test(key) ? camelCase(key) : key;
    if (value === null) return [];
    if (keyword === 'type' && typeof value === 'string') return [[keyword, value.toLowerCase()]];
    if (keyword === 'type' && typeof value === 'number') return [[keyword, NUMBERED_TYPES[value] ?? value]];
    if (keyword === 'enum' && isNumeric && Array.isArray(value)) return [[keyword, value.map(asNumeral)]];
    return [[keyword, /^m(?:in|ax)[A-Z]/.test(keyword) ? asNumeral(value) : value]];
  });
  return moderniseNode(Object.fromEntries(entries));
}

export const asJsonSchema = (schema: Json): Json => mapSchema(schema, asJsonSchemaNode);

/** Whether a schema stands under one of the keys that take the older `Schema`, and not JSON Schema. */
export const isOlderSchema = ({ schemaAt }: FunctionTool): boolean =>
  /^(?:parameters|response_?schema)$/i.test(String(schemaAt.at(-1)));

function readDeclaration(raw: JsonObject, at: Path): FunctionTool {
  const tool = readFunction(raw, at, 'gemini');
  return isOlderSchema(tool) && tool.schema !== undefined ? { ...tool, schema: asJsonSchema(tool.schema) } : tool;
}

const declarationsKey = (entry: JsonObject): string => keyIn(entry, 'functionDeclarations');

const isDeclaration = (raw: JsonObject): boolean =>
  isPresent(raw.name) &&
  (asObject(raw.parameters).type === 'OBJECT' || isPresent(raw[keyIn(raw, 'parametersJsonSchema')]));

export const ownsTool = (raw: JsonObject): boolean =>
  Array.isArray(raw[declarationsKey(raw)]) ||
  isDeclaration(raw) ||
  members(raw).some(([key, value]) => isObject(value) && BUILT_IN.test(camelCase(key)) && !isPresent(raw.name));

/** One entry of `tools` holds any number of declarations and built-in tools. */
export function readToolEntry(entry: JsonObject, at: Path): Tool[] {
  if (isPresent(entry.name) || isObject(entry.function)) return [readDeclaration(entry, at)];
  return members(entry).flatMap(([key, value]): Tool[] => {
    if (value === null) return [];
    if (key !== declarationsKey(entry))
      return [{ kind: 'native', format: 'gemini', name: key, raw: { [key]: value }, at: [...at, key] }];
    return asObjects(value).map((raw, index) => readDeclaration(raw, [...at, key, index]));
  });
}

/** The entries of `tools` with their places. The API takes one entry in place of a list. */
export const toolEntries = (tools: Json | undefined, at: Path): [JsonObject, Path][] =>
  isObject(tools) ? [[tools, at]] : asArray(tools).map((entry, index) => [asObject(entry), [...at, index]]);
