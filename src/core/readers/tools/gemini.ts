import { asText, isObject, members, type Json, type JsonObject } from '../../json/value';
import { mapSchema } from '../../schema/walk';

const BUILT_IN = /^(?:google_?(?:search|maps)\w*|code_?execution|url_?context|file_?search|computer_?use|retrieval)$/i;
const SNAKE_CASE_KEYWORD =
  /^(?:any_of|additional_properties|property_ordering|m(?:in|ax)_(?:items|length|properties))$/;

/** A built-in tool is an object with one key, its name. */
export function geminiBuiltIn(raw: JsonObject): string | undefined {
  const [[name, settings] = ['', null], ...others] = members(raw);
  return others.length === 0 && isObject(settings) && BUILT_IN.test(name) ? name : undefined;
}

const asNumeral = (value: Json): Json =>
  typeof value === 'string' && /^-?\d+(?:\.\d+)?$/.test(value) ? Number(value) : value;

/** Gemini's SDKs spell types in capitals, numbers as strings and, in Python, keywords in snake case. */
function respell(node: JsonObject): JsonObject {
  const isNumeric = /^(?:integer|number)$/i.test(asText(node.type));
  return Object.fromEntries(
    members(node).map(([key, value]) => {
      const keyword = SNAKE_CASE_KEYWORD.test(key)
        ? key.replace(/_(.)/, (_, letter: string) => letter.toUpperCase())
        : key;
      if (keyword === 'type' && typeof value === 'string') return [keyword, value.toLowerCase()];
      if (keyword === 'enum' && isNumeric && Array.isArray(value)) return [keyword, value.map(asNumeral)];
      return [keyword, /^m(?:in|ax)[A-Z]/.test(keyword) ? asNumeral(value) : value];
    }),
  );
}

export const fromGemini = (schema: Json): Json => mapSchema(schema, respell);
