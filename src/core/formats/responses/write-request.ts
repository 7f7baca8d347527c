import type { Path } from '../../json/path';
import { unlessEmpty, type Json, type JsonObject } from '../../json/value';
import { partsOfType, type Conversation, type Part, type Turn } from '../../model/conversation';
import type { Freeform, FunctionTool, ToolChoice } from '../../model/tool';
import { withLegalIds } from '../common/ids';
import { asksForSummary, withSettings } from '../common/settings';
import { Trace } from '../common/trace';
import { ownRaw, writeContent } from '../common/write-parts';
import { choiceAmong, writeTools, type ToolStyle } from '../common/write-tools';
import { dialectFor, fitSettings, toolTypes, writeOutputFields } from '../openai/settings';
import { DEFAULT_MODEL } from '../openai/vendor';
import type { Written } from '../wire-format';
import { SETTINGS } from './settings';
import { writeCall, writeInputPart, writeResult } from './write-message';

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

const writeFreeform = (name: string, { description, grammar }: Freeform): JsonObject => ({
  type: 'custom',
  name,
  description,
  format: grammar && { type: 'grammar', ...grammar },
});

const toolStyle = (trace: Trace): ToolStyle => ({
  listAt: ['tools'],
  schemaKeys: ['parameters'],
  dialectFor,
  writeFreeform,
  write(tool, schema, at) {
    if (!tool.strict)
      trace.added([...at, 'strict'], '`strict: false` was added. Without it, the API tries to make the schema strict.');
    return writeFunction(tool, schema);
  },
});

export const namedChoice = (name: string, type = 'function'): JsonObject => ({ type, name });

function writeChoice(choice: ToolChoice, typeOf: (name: string) => string): Json {
  if (choice.mode === 'tool') return namedChoice(choice.name, typeOf(choice.name));
  const tools = choice.allowed?.map((name) => namedChoice(name, typeOf(name)));
  return tools ? { type: 'allowed_tools', mode: choice.mode, tools } : choice.mode;
}

/** A part that is an item by itself. */
function writeItem(trace: Trace, part: Part, at: Path): JsonObject | undefined {
  if (part.type === 'text' || part.type === 'refusal') return { role: 'assistant', content: part.text };
  if (part.type === 'call') return trace.withNative(part, writeCall(part), at);
  if (part.type === 'result') return trace.withNative(part, writeResult(trace, part, at), at);
  return ownRaw(trace, part, at);
}

function writeInput(trace: Trace, turns: readonly Turn[]): Json[] {
  const input: Json[] = [];
  for (const { role, isDeveloper, parts, at } of turns) {
    const isItem = (part: Part): boolean =>
      role === 'assistant' || part.type === 'result' || (part.type === 'opaque' && part.at.length === 2);
    for (const part of parts.filter(isItem)) {
      const item = writeItem(trace, part, ['input', input.length]);
      if (item) trace.push(input, ['input'], item, part.at);
    }
    const others = parts.filter((part) => !isItem(part));
    const said = role === 'system' ? partsOfType(others, 'text') : others;
    if (said.length === 0) continue;
    const content = writeContent(trace, said, ['input', input.length, 'content'], writeInputPart);
    trace.push(
      input,
      ['input'],
      { role: isDeveloper ? 'developer' : role, content },
      said.length === parts.length ? at : [],
    );
  }
  return input;
}

function writeOutput(trace: Trace, conversation: Conversation): JsonObject | undefined {
  const at = ['text', 'format'];
  const { output } = conversation;
  if (output) return { format: { type: 'json_schema', ...writeOutputFields(trace, output, at, at) } };
  return trace.take(conversation, 'jsonMode', at) ? { format: { type: 'json_object' } } : undefined;
}

function withDefaults(trace: Trace, conversation: Conversation): Conversation {
  const { store, maxTokens, origins } = conversation;
  if (store === undefined)
    trace.added(['store'], '`store: false` keeps OpenAI from storing the conversation, which it does by default.');
  const isTooLow = maxTokens !== undefined && maxTokens < MIN_OUTPUT_TOKENS;
  if (isTooLow)
    trace.changed(origins?.maxTokens, `The lowest limit on the output is ${MIN_OUTPUT_TOKENS} tokens here.`);
  return { ...conversation, store: store ?? false, maxTokens: isTooLow ? MIN_OUTPUT_TOKENS : maxTokens };
}

export function writeRequest(conversation: Conversation): Written {
  const trace = new Trace('responses');
  const { list, names } = writeTools(trace, conversation, toolStyle(trace));
  const choice = choiceAmong(trace, conversation, names, ['tool_choice']);
  const settings = fitSettings(trace, withDefaults(trace, conversation), ['reasoning', 'effort']);
  const reasons = (settings.effort ?? 'none') !== 'none';
  const body = {
    model: conversation.model ?? DEFAULT_MODEL,
    input: writeInput(
      trace,
      withLegalIds(trace, conversation.turns, (id) => id.length <= MAX_ID_LENGTH),
    ),
    tools: unlessEmpty(list),
    tool_choice: choice && writeChoice(choice, toolTypes(conversation)),
    text: writeOutput(trace, conversation),
    reasoning:
      reasons && asksForSummary(trace, conversation, ['reasoning', 'summary']) ? { summary: 'auto' } : undefined,
  };
  return trace.finish({ ...withSettings(trace, body, settings, SETTINGS), stream: conversation.stream || undefined });
}
