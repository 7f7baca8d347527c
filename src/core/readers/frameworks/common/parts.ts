import { readFunction } from '../../../formats/common/read-tool';
import { readArguments } from '../../../formats/common/reading';
import { compactJson } from '../../../json/print';
import { asObject, asString, isObject, type Json, type JsonObject } from '../../../json/value';
import { textPart, type CallPart, type Part, type ResultPart } from '../../../model/conversation';
import type { Usage } from '../../../model/reply';
import type { Tool } from '../../../model/tool';
import type { Field } from './field';
import { readFile } from './files';

// The pieces that every framework has, whatever it calls their keys.

const TEXT = /^(?:(?:input_|output_|summary_)?text)$/;
const REASONING = /^(?:reasoning|thinking|redacted_thinking)$/;

/** Whether a list has an object that passes the test. It makes no copy, as `owns` runs on every value. */
export const someObject = (list: Json | undefined, test: (item: JsonObject) => boolean): boolean =>
  Array.isArray(list) && list.some((item) => isObject(item) && test(item));

export const call = (field: Field, id: string, name: string, args: Field): CallPart => ({
  type: 'call',
  style: 'function',
  id,
  name,
  ...readArguments(args.value, args.at),
  at: field.at,
});

export const result = (field: Field, callId: string, content: Part[], isError = false): ResultPart => ({
  type: 'result',
  style: 'function',
  callId,
  content,
  isError,
  name: field.get('toolName', 'tool_name', 'name').text || undefined,
  at: field.at,
});

/** Something that has no neutral form. The user is told that it was not checked. */
export const opaque = (field: Field, label: string): Part => ({ type: 'opaque', label: label || 'part', at: field.at });

export const reasoning = (field: Field, text: string): Part => ({ type: 'reasoning', text, at: field.at });

/** Any value as text, which is how a model is given what a tool returned. */
export const asWritten = ({ value, at }: Field): Part[] =>
  value === undefined || value === null || value === '' ? [] : [textPart(asString(value) ?? compactJson(value), at)];

/** A block of content that is neither a call nor a result. */
export function readBlock(block: Field): Part[] {
  const type = block.get('type').text;
  if (type === '') return asWritten(block);
  if (TEXT.test(type)) return asWritten(block.get('text', 'content'));
  if (type === 'refusal') return [{ type, text: block.get('refusal').text, at: block.at }];
  if (!REASONING.test(type)) return [readFile(block) ?? opaque(block, type)];
  const words = block.get('text', 'thinking', 'reasoning', 'summary', 'content');
  return [reasoning(block, words.text || words.items.map((item) => item.get('text').text).join('\n\n'))];
}

/** Content is a text or a list of blocks. */
export const readContent = (content: Field, read = readBlock): Part[] =>
  Array.isArray(content.value) ? content.items.flatMap((block) => read(block)) : asWritten(content);

/** What a tool returned: blocks of content, or else data of its own. */
export const readOutput = (output: Field): Part[] =>
  someObject(output.value, ({ type }) => typeof type === 'string' && /text$|image|file$/.test(type))
    ? readContent(output)
    : asWritten(output);

/** A tool in any of the usual spellings. One without a schema is known by its name alone. */
export function readTool({ value, at }: Field): Tool {
  return { ...readFunction(asObject(value), at), extras: undefined };
}

export function usage(input: Field, output: Field, cached?: Field): Usage | undefined {
  if (input.number === undefined) return undefined;
  return { input: input.number, output: output.number ?? 0, cached: cached?.number };
}
