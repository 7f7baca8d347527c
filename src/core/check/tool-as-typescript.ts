import { compactJson } from '../json/print';
import { asArray, asObject, asString, asText, members, type Json, type JsonObject } from '../json/value';
import type { FunctionTool } from '../model/tool';
import { COMBINATORS, DEFINITION_KEYWORDS } from '../schema/keywords';
import { requiredOf, typesOf } from '../schema/walk';

const comment = (text: string | undefined): string => (text ? `// ${text}\n` : '');

function objectType(node: JsonObject): string {
  const required = new Set(requiredOf(node));
  const fields = members(asObject(node.properties)).map(
    ([key, schema]) =>
      `${comment(asString(asObject(schema).description))}${key}${required.has(key) ? '' : '?'}: ${typeOf(schema)},\n`,
  );
  return `{\n${fields.join('')}}`;
}

function namedType(type: string, node: JsonObject): string {
  if (type === 'object') return objectType(node);
  return type === 'array' ? `${typeOf(node.items)}[]` : type;
}

function typeOf(schema: Json | undefined): string {
  const node = asObject(schema);
  if (node.$ref !== undefined) return asText(node.$ref).split('/').at(-1) ?? '';
  if (Array.isArray(node.enum)) return node.enum.map(compactJson).join(' | ');
  if (node.const !== undefined) return compactJson(node.const);
  const own = [...new Set(typesOf(node))].map((type) => namedType(type, node));
  const branches = COMBINATORS.flatMap((keyword) => asArray(node[keyword]).map(typeOf));
  return [...own, ...branches].join(' | ') || 'any';
}

/** Close to the declaration that some providers put in the prompt in place of the JSON. It is only ever counted. */
export function toolAsTypeScript({ name, description, schema }: FunctionTool): string {
  const definitions = DEFINITION_KEYWORDS.flatMap((keyword) => members(asObject(asObject(schema)[keyword])));
  return [
    ...definitions.map(([key, definition]) => `type ${key} = ${typeOf(definition)};`),
    `${comment(description)}type ${name} = (_: ${typeOf(schema)}) => any;`,
  ].join('\n');
}
