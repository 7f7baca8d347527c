import type { Path } from '../../json/path';
import { unlessEmpty, type Json, type JsonObject } from '../../json/value';
import { partsOfType, type Conversation, type Turn } from '../../model/conversation';
import type { FunctionTool, ToolChoice } from '../../model/tool';
import { withLegalIds } from '../common/ids';
import { Trace } from '../common/trace';
import { writeTools } from '../common/write-tools';
import { modelFacts } from '../models';
import { writeOutputFields } from '../openai/settings';
import { DEFAULT_MODEL, openai } from '../openai/vendor';
import type { Written } from '../wire-format';
import { writeCall, writeInputContent, writeResult } from './message';

export const MAX_ID_LENGTH = 64;
const MIN_OUTPUT_TOKENS = 16;

export const writeFunction = (
  { name, description, strict }: FunctionTool,
  parameters: Json | undefined,
): JsonObject => ({
  type: 'function',
  name,
  description,
  parameters: parameters ?? null,
  strict: strict ?? false,
});

export const namedChoice = (name: string): JsonObject => ({ type: 'function', name });

const writeChoice = (choice: ToolChoice): Json => (choice.mode === 'tool' ? namedChoice(choice.name) : choice.mode);

function writeInput(trace: Trace, turns: readonly Turn[]): Json[] {
  const input: Json[] = [];
  const push = (item: Json, from: Path): void => trace.push(input, ['input'], item, from);
  for (const { role, parts, at } of turns) {
    if (role === 'assistant') {
      for (const part of parts) {
        if (part.type === 'text' || part.type === 'refusal') push({ role, content: part.text }, part.at);
        else if (part.type === 'call') push(writeCall(part), part.at);
        else trace.lose(part);
      }
      continue;
    }
    for (const result of partsOfType(parts, 'result')) push(writeResult(trace, result), result.at);
    const own = parts.filter((part) => part.type !== 'result');
    const [first] = own;
    const content =
      own.length === 1 && first?.type === 'text' ? first.text : unlessEmpty(writeInputContent(trace, own));
    if (content !== undefined) push({ role, content }, own.length === parts.length ? at : []);
  }
  return input;
}

export function writeRequest(conversation: Conversation): Written {
  const { model = DEFAULT_MODEL, toolChoice, output, maxTokens } = conversation;
  const trace = new Trace();
  const write = (tool: FunctionTool, schema: Json | undefined, at: Path): JsonObject => {
    if (!tool.strict)
      trace.added(
        [...at, 'strict'],
        '`strict: false` is spelt out. Left out, the API tries to make the schema strict.',
      );
    return writeFunction(tool, schema);
  };
  const tools = unlessEmpty(
    writeTools(trace, conversation.tools, {
      format: 'responses',
      subset: openai.subset,
      schemaKey: 'parameters',
      write,
    }),
  );
  trace.added(['store'], '`store: false` keeps OpenAI from storing the conversation, which it does by default.');
  if (maxTokens !== undefined && maxTokens < MIN_OUTPUT_TOKENS)
    trace.added(['max_output_tokens'], 'The lowest cap here is 16.');
  const shapeAt = ['text', 'format'];
  return trace.finish({
    model,
    input: writeInput(
      trace,
      withLegalIds(trace, conversation.turns, (id) => id.length <= MAX_ID_LENGTH),
    ),
    tools,
    tool_choice: tools && toolChoice && writeChoice(toolChoice),
    parallel_tool_calls: tools && conversation.parallel,
    text: output && { format: { type: 'json_schema', ...writeOutputFields(trace, output, shapeAt, shapeAt) } },
    reasoning:
      conversation.reasoning && modelFacts(openai.models, model).reasons
        ? { effort: 'low', summary: 'auto' }
        : undefined,
    max_output_tokens: maxTokens === undefined ? undefined : Math.max(maxTokens, MIN_OUTPUT_TOKENS),
    store: false,
    stream: conversation.stream || undefined,
  });
}
