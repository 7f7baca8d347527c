import type { Conversation, Turn } from '../../model/conversation';
import { partsOfType } from '../../model/conversation';
import { unlessEmpty, type Json, type JsonObject } from '../../model/json';
import type { Path } from '../../model/path';
import type { FunctionTool, ToolChoice } from '../../model/tool';
import { Draft } from '../common/draft';
import { withLegalIds } from '../common/pairing';
import { writeTools } from '../common/write-tools';
import { modelFacts } from '../model-table';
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

function writeInput(draft: Draft, turns: readonly Turn[]): Json[] {
  const input: Json[] = [];
  const push = (item: Json, from: Path): void => draft.push(input, ['input'], item, from);
  for (const { role, parts, at } of turns) {
    if (role === 'assistant') {
      for (const part of parts) {
        if (part.type === 'text' || part.type === 'refusal') push({ role, content: part.text }, part.at);
        else if (part.type === 'call') push(writeCall(part), part.at);
        else draft.lose(part);
      }
      continue;
    }
    for (const result of partsOfType(parts, 'result')) push(writeResult(draft, result), result.at);
    const own = parts.filter((part) => part.type !== 'result');
    const [first] = own;
    const content =
      own.length === 1 && first?.type === 'text' ? first.text : unlessEmpty(writeInputContent(draft, own));
    if (content !== undefined) push({ role, content }, own.length === parts.length ? at : []);
  }
  return input;
}

export function writeRequest(conversation: Conversation): Written {
  const { model = DEFAULT_MODEL, toolChoice, output, maxTokens } = conversation;
  const draft = new Draft();
  const write = (tool: FunctionTool, schema: Json | undefined, at: Path): JsonObject => {
    if (!tool.strict)
      draft.added(
        [...at, 'strict'],
        '`strict: false` is spelt out. Left out, the API tries to make the schema strict.',
      );
    return writeFunction(tool, schema);
  };
  const tools = unlessEmpty(
    writeTools(draft, conversation.tools, {
      format: 'responses',
      subset: openai.subset,
      schemaKey: 'parameters',
      write,
    }),
  );
  draft.added(['store'], '`store: false` keeps OpenAI from storing the conversation, which it does by default.');
  if (maxTokens !== undefined && maxTokens < MIN_OUTPUT_TOKENS)
    draft.added(['max_output_tokens'], 'The lowest cap here is 16.');
  const shapeAt = ['text', 'format'];
  return draft.finish({
    model,
    input: writeInput(
      draft,
      withLegalIds(draft, conversation.turns, (id) => id.length <= MAX_ID_LENGTH),
    ),
    tools,
    tool_choice: tools && toolChoice && writeChoice(toolChoice),
    parallel_tool_calls: tools && conversation.parallel,
    text: output && { format: { type: 'json_schema', ...writeOutputFields(draft, output, shapeAt, shapeAt) } },
    reasoning: conversation.reasoning && modelFacts(model).reasons ? { effort: 'low', summary: 'auto' } : undefined,
    max_output_tokens: maxTokens === undefined ? undefined : Math.max(maxTokens, MIN_OUTPUT_TOKENS),
    store: false,
    stream: conversation.stream || undefined,
  });
}
