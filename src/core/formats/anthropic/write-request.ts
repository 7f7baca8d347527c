import { unlessEmpty, type Json, type JsonObject } from '../../json/value';
import { partsOfType, type Conversation, type Turn } from '../../model/conversation';
import type { FunctionTool } from '../../model/tool';
import { strictDialect } from '../../schema/dialect';
import { withLegalIds, withResultsInPlace } from '../common/ids';
import { Trace } from '../common/trace';
import { asPlainText, mergeTurns, resultsFirst, systemParts, writeParts, writeSomeParts } from '../common/write-parts';
import {
  choiceAmong,
  NO_ARGUMENTS,
  withAllowedToolsOnly,
  writeSchema,
  writeTools,
  type ToolStyle,
} from '../common/write-tools';
import type { Written } from '../wire-format';
import { DEFAULT_MAX_TOKENS, withOwnSettings } from './settings';
import { DEFAULT_MODEL, vendor } from './vendor';
import { writeBlock } from './write-message';

export const isLegalId = (id: string): boolean => /^[\w-]+$/.test(id);

export const writeFunction = ({ name, description, strict }: FunctionTool, schema: Json | undefined): JsonObject => ({
  name,
  description,
  input_schema: schema ?? NO_ARGUMENTS,
  strict: strict || undefined,
});

const STRICT = strictDialect(vendor.subset);

const TOOL_STYLE: ToolStyle = {
  listAt: ['tools'],
  schemaKeys: ['input_schema'],
  dialectFor: ({ strict }) => (strict ? STRICT : undefined),
  write: writeFunction,
};

function writeSystem(trace: Trace, turns: readonly Turn[]): Json | undefined {
  const parts = partsOfType(systemParts(trace, turns), 'text');
  return (
    asPlainText(trace, parts, ['system'], writeBlock) ?? unlessEmpty(writeParts(trace, parts, ['system'], writeBlock))
  );
}

function writeMessages(trace: Trace, turns: readonly Turn[]): Json[] {
  const messages: Json[] = [];
  for (const turn of mergeTurns(turns)) {
    const { role, parts } = turn;
    const at = ['messages', messages.length];
    const write = role === 'user' ? writeSomeParts : writeParts;
    const text = parts.every((part) => part.type !== 'text' || part.text.trim())
      ? asPlainText(trace, parts, [...at, 'content'], writeBlock)
      : undefined;
    const content = text ?? unlessEmpty(write(trace, resultsFirst(parts), [...at, 'content'], writeBlock));
    if (content) trace.push(messages, ['messages'], trace.withNative(turn, { role, content }, at), turn.at);
  }
  return messages;
}

function writeChoice(trace: Trace, conversation: Conversation, names: ReadonlySet<string>): JsonObject | undefined {
  const choice = choiceAmong(trace, conversation, names, ['tool_choice']);
  if (names.size === 0) return undefined;
  const isSerial = trace.take(conversation, 'parallel', ['tool_choice', 'disable_parallel_tool_use']) === false;
  if (!choice && !isSerial) return undefined;
  const { mode = 'auto' } = choice ?? {};
  return {
    type: mode === 'required' ? 'any' : mode,
    name: choice?.mode === 'tool' ? choice.name : undefined,
    disable_parallel_tool_use: (isSerial && mode !== 'none') || undefined,
  };
}

/** The shape has no name or description, and is always enforced. */
function writeOutput(trace: Trace, output: FunctionTool): JsonObject {
  const at = ['output_config', 'format'];
  trace.link([...output.fieldsAt, 'strict'], at);
  const schema = writeSchema(trace, output, { at, fieldsAt: at, schemaAt: [...at, 'schema'] }, STRICT);
  return { format: { type: 'json_schema', schema } };
}

export function writeRequest(given: Conversation): Written {
  const trace = new Trace('anthropic');
  const conversation = withAllowedToolsOnly(trace, given);
  const { model = DEFAULT_MODEL, output, stream } = conversation;
  const { list, names } = writeTools(trace, conversation, TOOL_STYLE);
  const turns = withLegalIds(trace, withResultsInPlace(trace, conversation.turns), isLegalId);
  const body = {
    model,
    max_tokens: DEFAULT_MAX_TOKENS,
    system: writeSystem(trace, turns),
    messages: writeMessages(trace, turns),
    tools: unlessEmpty(list),
    tool_choice: writeChoice(trace, conversation, names),
    output_config: output && writeOutput(trace, output),
  };
  return trace.finish({ ...withOwnSettings(trace, body, conversation), stream: stream || undefined });
}
