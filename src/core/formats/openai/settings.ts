import { textOf, type ResultPart } from '../../model/conversation';
import { asNumber, asObject, asText, isObject, type Json, type JsonObject } from '../../model/json';
import type { Path } from '../../model/path';
import type { Usage } from '../../model/reply';
import type { FunctionTool, ToolChoice } from '../../model/tool';
import type { Draft } from '../common/draft';
import type { Unread } from '../common/reading';
import { NO_ARGUMENTS, writeSchema } from '../common/write-tools';
import { openai } from './vendor';

// What Chat Completions and Responses spell alike, but for nesting and key names.

export function readToolChoice(choice: Json | undefined, unread: Unread): ToolChoice | undefined {
  if (choice === 'auto' || choice === 'none' || choice === 'required') return { mode: choice };
  const name = asText(asObject(asObject(choice).function).name ?? asObject(choice).name);
  if (name) return { mode: 'tool', name };
  unread.besides('', { tool_choice: choice }, []);
  return undefined;
}

/** The fields of a `json_schema` answer format. */
export function writeOutputFields(draft: Draft, output: FunctionTool, at: Path, fieldsAt: Path): JsonObject {
  const schema = writeSchema(
    draft,
    output,
    { at, fieldsAt, schemaKey: 'schema' },
    output.strict ? openai.subset : undefined,
  );
  if (!output.name) draft.added([...fieldsAt, 'name'], 'The shape of an answer needs a name here.');
  return {
    name: output.name || 'answer',
    description: output.description,
    strict: output.strict ?? false,
    schema: schema ?? NO_ARGUMENTS,
  };
}

/** There is no error flag, so a failure has to say so in its text. */
export function resultText(draft: Draft, result: ResultPart): string {
  const text = textOf(result.content);
  if (!result.isError) return text;
  draft.changed(result.at, 'There is no error flag here, so only the text says that the tool failed.');
  return /^\W*error/i.test(text) ? text : `Error: ${text}`;
}

export function readUsage(usage: Json | undefined, input: string, output: string): Usage | undefined {
  if (!isObject(usage)) return undefined;
  return {
    input: asNumber(usage[input]) ?? 0,
    output: asNumber(usage[output]) ?? 0,
    cached: asNumber(asObject(usage[`${input}_details`]).cached_tokens),
    reasoning: asNumber(asObject(usage[`${output}_details`]).reasoning_tokens),
  };
}

export const writeUsage = (usage: Usage | undefined, input: string, output: string): JsonObject | undefined =>
  usage && { [input]: usage.input, [output]: usage.output, total_tokens: usage.input + usage.output };
