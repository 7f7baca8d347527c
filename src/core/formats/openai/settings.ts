import type { Path } from '../../json/path';
import { asNumber, asObject, asText, isObject, type Json, type JsonObject } from '../../json/value';
import { textOf, type ResultPart } from '../../model/conversation';
import type { Usage } from '../../model/reply';
import type { FunctionTool, ToolChoice } from '../../model/tool';
import type { Unread } from '../common/reading';
import type { Trace } from '../common/trace';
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
export function writeOutputFields(trace: Trace, output: FunctionTool, at: Path, fieldsAt: Path): JsonObject {
  const schema = writeSchema(
    trace,
    output,
    { at, fieldsAt, schemaKey: 'schema' },
    output.strict ? openai.subset : undefined,
  );
  if (!output.name) trace.added([...fieldsAt, 'name'], 'The shape of an answer needs a name here.');
  return {
    name: output.name || 'answer',
    description: output.description,
    strict: output.strict ?? false,
    schema: schema ?? NO_ARGUMENTS,
  };
}

/** There is no error flag, so a failure has to say so in its text. */
export function resultText(trace: Trace, result: ResultPart): string {
  const text = textOf(result.content);
  if (!result.isError) return text;
  trace.changed(result.at, 'There is no error flag here, so only the text says that the tool failed.');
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
