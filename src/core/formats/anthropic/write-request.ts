import { asObject, unlessEmpty, type Json, type JsonObject } from '../../json/value';
import { allParts, partsOfType, type Conversation, type Turn } from '../../model/conversation';
import type { FunctionTool } from '../../model/tool';
import { withLegalIds, withResultsInPlace } from '../common/ids';
import { Trace } from '../common/trace';
import { NO_ARGUMENTS, writeSchema, writeTools } from '../common/write-tools';
import { modelFacts } from '../models';
import type { Written } from '../wire-format';
import { writeBlock } from './message';
import { DEFAULT_MODEL, vendor } from './vendor';

export const DEFAULT_MAX_TOKENS = 4096;

export const isLegalId = (id: string): boolean => /^[\w-]+$/.test(id);

export const writeFunction = ({ name, description, strict }: FunctionTool, schema: Json | undefined): JsonObject => ({
  name,
  description,
  input_schema: schema ?? NO_ARGUMENTS,
  strict: strict || undefined,
});

/** The API merges neighbouring messages with one role, so its rules apply to these. System turns stand aside. */
export function mergeTurns(turns: readonly Turn[]): Turn[] {
  const merged: Turn[] = [];
  for (const turn of turns) {
    const last = merged.at(-1);
    if (last?.role === turn.role) for (const part of turn.parts) last.parts.push(part);
    else if (turn.role !== 'system') merged.push({ ...turn, parts: [...turn.parts] });
  }
  return merged;
}

function writeSystem(trace: Trace, turns: readonly Turn[]): string | undefined {
  const firstOther = turns.findIndex(({ role }) => role !== 'system');
  const systemTurns = turns.filter(({ role }) => role === 'system');
  for (const { at } of systemTurns) trace.link(at, ['system']);
  for (const { at } of firstOther < 0 ? [] : systemTurns.slice(firstOther)) {
    trace.changed(at, 'A system message from the middle of the conversation moved to the top-level `system`.');
  }
  const parts = allParts(systemTurns);
  for (const part of parts) if (part.type !== 'text') trace.lose(part);
  return (
    partsOfType(parts, 'text')
      .map(({ text }) => text)
      .join('\n\n') || undefined
  );
}

function writeMessages(trace: Trace, turns: readonly Turn[]): Json[] {
  const messages: Json[] = [];
  for (const { role, parts, at } of mergeTurns(turns)) {
    const content: Json[] = [];
    const resultsFirst = [...partsOfType(parts, 'result'), ...parts.filter((part) => part.type !== 'result')];
    for (const part of resultsFirst) {
      const block = writeBlock(trace, part);
      if (block) trace.push(content, ['messages', messages.length, 'content'], block, part.at);
    }
    const only = content.length === 1 ? asObject(content[0]) : {};
    if (content.length > 0) trace.push(messages, ['messages'], { role, content: only.text ?? content }, at);
  }
  return messages;
}

function writeChoice({ toolChoice, parallel }: Conversation): JsonObject | undefined {
  if (!toolChoice && parallel !== false) return undefined;
  const { mode = 'auto' } = toolChoice ?? {};
  return {
    type: mode === 'required' ? 'any' : mode,
    name: toolChoice?.mode === 'tool' ? toolChoice.name : undefined,
    disable_parallel_tool_use: parallel === false && mode !== 'none' ? true : undefined,
  };
}

function writeOutput(trace: Trace, output: FunctionTool): JsonObject {
  const at = ['output_config', 'format'];
  if (output.description)
    trace.lost([...output.fieldsAt, 'description'], 'The shape of an answer has no description here.');
  return {
    format: {
      type: 'json_schema',
      schema: writeSchema(trace, output, { at, fieldsAt: at, schemaKey: 'schema' }, vendor.subset),
    },
  };
}

export function writeRequest(conversation: Conversation): Written {
  const { model = DEFAULT_MODEL, maxTokens, output } = conversation;
  const trace = new Trace();
  const style = {
    format: 'anthropic',
    subset: vendor.subset,
    schemaKey: 'input_schema',
    write: writeFunction,
  } as const;
  const tools = unlessEmpty(writeTools(trace, conversation.tools, style));
  const turns = withLegalIds(trace, withResultsInPlace(trace, conversation.turns), isLegalId);
  if (maxTokens === undefined) trace.added(['max_tokens'], '`max_tokens` is required here.');
  const thinks = conversation.reasoning && !modelFacts(vendor.models, model).refusedThinking?.includes('adaptive');
  return trace.finish({
    model,
    max_tokens: maxTokens ?? DEFAULT_MAX_TOKENS,
    system: writeSystem(trace, turns),
    messages: writeMessages(trace, turns),
    tools,
    tool_choice: tools && writeChoice(conversation),
    output_config: output && writeOutput(trace, output),
    thinking: thinks ? { type: 'adaptive', display: 'summarized' } : undefined,
    stream: conversation.stream || undefined,
  });
}
