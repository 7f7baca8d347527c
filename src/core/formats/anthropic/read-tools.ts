import { asObject, asText, isObject, isPresent, type JsonObject } from '../../json/value';
import type { FunctionTool } from '../../model/tool';
import { readFunction, readTools } from '../common/read-tool';
import type { Declared } from '../wire-format';

export const ownsTool = (tool: JsonObject): boolean =>
  isPresent(tool.input_schema) || /_\d{8}$|^mcp_toolset$|^tool_search_tool_/.test(asText(tool.type));

function readOutput(body: JsonObject): FunctionTool | undefined {
  const current = asObject(body.output_config).format;
  const shape = current ?? body.output_format;
  if (!isObject(shape)) return undefined;
  return { ...readFunction(shape, current ? ['output_config', 'format'] : ['output_format']), strict: true };
}

export const readDeclared = (body: JsonObject): Declared => ({
  tools: readTools(body, [], 'anthropic'),
  output: readOutput(body),
});
