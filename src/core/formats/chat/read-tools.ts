import { asObject, asObjects, isObject, type JsonObject } from '../../json/value';
import { readFunction, readTools } from '../common/read-tool';
import type { Declared } from '../wire-format';

export const ownsTool = (tool: JsonObject): boolean => isObject(tool.function) || isObject(tool.custom);

export function readDeclared(body: JsonObject): Declared {
  const shape = asObject(body.response_format).json_schema;
  return {
    tools: [
      ...readTools(body, [], 'chat'),
      ...asObjects(body.functions).map((tool, index) => readFunction(tool, ['functions', index])),
    ],
    output: isObject(shape) ? readFunction(shape, ['response_format', 'json_schema']) : undefined,
  };
}
