import { removeFix, setFix, when } from '../../formats/rules/rule';
import { eachSchema } from '../../formats/rules/schema-checks';
import { valueAt } from '../../json/path';
import { asArray, asObject, asText } from '../../json/value';
import type { ToolChoice } from '../../model/tool';
import { code, count } from '../../words';
import type { Check } from './history-checks';

export const moreToolsThan =
  (limit: number): Check =>
  ({ functions, places }) =>
    when(functions.length > limit, () => ({
      path: places.tools,
      message: `The request has ${count(functions.length, 'tool')}.`,
    }));

export const emptyToolList: Check = ({ body, places }) => {
  const tools = valueAt(body, places.tools);
  return when(Array.isArray(tools) && tools.length === 0, () => ({
    path: places.tools,
    message: 'The list of tools is empty.',
    fix: removeFix('Remove the list', places.tools),
  }));
};

export const namesLike =
  (pattern: RegExp, what: string): Check =>
  ({ functions }) =>
    functions
      .filter(({ name }) => pattern.test(name))
      .map(({ name, fieldsAt }) => ({ path: [...fieldsAt, 'name'], message: `The name ${code(name)} ${what}.` }));

export const longDescriptions: Check = ({ functions }) =>
  functions
    .filter(({ description = '' }) => description.length > 1024)
    .map(({ name, fieldsAt }) => ({
      path: [...fieldsAt, 'description'],
      message: `The description of ${code(name)} has over 1,024 characters.`,
    }));

export const missingSchemas: Check = ({ functions }) =>
  functions
    .filter(({ schema }) => schema === undefined)
    .map(({ name, fieldsAt, schemaAt }) => ({
      path: fieldsAt,
      message: `The tool ${code(name)} has no schema.`,
      fix: setFix('Add an empty schema', schemaAt, { type: 'object', properties: {} }),
    }));

export const mixedStrict: Check = ({ functions }) =>
  functions.some(({ strict }) => strict)
    ? functions
        .filter(({ strict }) => !strict)
        .map(({ name, fieldsAt }) => ({
          path: fieldsAt,
          message: `The tool ${code(name)} is not strict, and others are.`,
        }))
    : [];

export const choiceOf =
  (...modes: ToolChoice['mode'][]): Check =>
  ({ conversation: { toolChoice }, places }) =>
    when(toolChoice !== undefined && modes.includes(toolChoice.mode), () => ({
      path: places.toolChoice,
      message: 'The request sets a tool choice other than `auto`.',
      fix: removeFix('Let the model choose', places.toolChoice, false),
    }));

export const outputOfType =
  (type: string): Check =>
  ({ body, places }) =>
    when(asObject(valueAt(body, places.output)).type === type, () => ({
      path: places.output,
      message: `The request asks for an answer of the type ${code(type)}.`,
    }));

export const jsonModeWithTools: Check = (context) =>
  context.functions.length > 0 ? outputOfType('json_object')(context) : [];

export const typeBesideAnyOf: Check = eachSchema('all', ({ node: { type, anyOf }, at }) => {
  if (type === undefined || !Array.isArray(anyOf)) return undefined;
  const branches = asArray(anyOf).map((branch) => ({ type, ...asObject(branch) }));
  return {
    keyword: 'type',
    message: 'has `type` beside `anyOf`.',
    fix: {
      label: 'Move type into each branch',
      edits: [
        { op: 'remove', path: [...at, 'type'] },
        { op: 'set', path: [...at, 'anyOf'], value: branches },
      ],
      certain: true,
    },
  };
});

export const loosePatterns: Check = eachSchema('all', ({ node }) => {
  const pattern = asText(node.pattern);
  const isTaken = pattern === '' || (pattern.startsWith('^') && pattern.endsWith('$') && !/\\[dws]/.test(pattern));
  return !isTaken && { keyword: 'pattern', message: `has the pattern ${code(pattern)}.` };
});
