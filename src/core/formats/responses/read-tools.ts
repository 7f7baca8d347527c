import { asObject, asText, isPresent, omit, type JsonObject } from '../../json/value';
import { readFunction, readTools } from '../common/read-tool';
import { hasAny } from '../common/reading';
import type { Declared } from '../wire-format';

export const SHAPE_AT = ['text', 'format'];

const BUILT_IN =
  /^(?:web_search|file_search|code_interpreter|image_generation|programmatic_tool_calling|clock|computer|computer_use|shell|local_shell|apply_patch|video_read|tool_search|mcp|namespace)(?:_preview)?(?:_\d{4}_\d\d_\d\d)?$/;

export const ownsTool = (tool: JsonObject): boolean =>
  BUILT_IN.test(asText(tool.type)) ||
  ((tool.type === 'function' || tool.type === 'custom') && isPresent(tool.name) && !hasAny(tool, ['input_schema']));

export function readDeclared(body: JsonObject): Declared {
  const shape = asObject(asObject(body.text).format);
  const hasShape = shape.type === 'json_schema' && !isPresent(shape.json_schema);
  return {
    tools: readTools(body, [], 'responses'),
    output: hasShape ? readFunction(omit(shape, ['type']), SHAPE_AT) : undefined,
  };
}
