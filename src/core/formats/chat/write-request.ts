import { unlessEmpty, type Json, type JsonObject } from '../../json/value';
import { partsOfType, type Conversation, type Part, type Turn } from '../../model/conversation';
import type { FunctionTool, ToolChoice } from '../../model/tool';
import { code } from '../../words';
import { withLegalIds, withResultsInPlace } from '../common/ids';
import { Trace } from '../common/trace';
import { writeTools } from '../common/write-tools';
import { modelFacts } from '../models';
import { writeOutputFields } from '../openai/settings';
import { DEFAULT_MODEL, openai } from '../openai/vendor';
import type { Written } from '../wire-format';
import { writeAssistant, writeResult } from './message';

export const MAX_ID_LENGTH = 40;

export const writeFunction = (
  { name, description, strict }: FunctionTool,
  parameters: Json | undefined,
): JsonObject => ({
  type: 'function',
  function: { name, description, parameters, strict: strict || undefined },
});

export const namedChoice = (name: string): JsonObject => ({ type: 'function', function: { name } });

const writeChoice = (choice: ToolChoice): Json => (choice.mode === 'tool' ? namedChoice(choice.name) : choice.mode);

function writeContent(trace: Trace, parts: readonly Part[]): Json | undefined {
  const [first] = parts;
  if (parts.length === 1 && first?.type === 'text') return first.text;
  const content: Json[] = [];
  for (const part of parts) {
    if (part.type === 'text') content.push({ type: 'text', text: part.text });
    else if (part.type === 'image') content.push({ type: 'image_url', image_url: { url: part.url } });
    else trace.lose(part);
  }
  return unlessEmpty(content);
}

function writeMessages(trace: Trace, turns: readonly Turn[]): Json[] {
  const messages: Json[] = [];
  // A tool message takes no image, and nothing may come between results, so images wait for the last one.
  let waiting: Part[] = [];
  turns.forEach(({ role, parts, at }, index) => {
    if (role === 'assistant') {
      const message = writeAssistant(trace, parts, ['messages', messages.length]);
      if (message.content !== '' || message.tool_calls) trace.push(messages, ['messages'], message, at);
      return;
    }
    for (const result of partsOfType(parts, 'result')) {
      trace.push(messages, ['messages'], writeResult(trace, result), result.at);
      waiting.push(...result.content.filter((part) => part.type !== 'text'));
      if (partsOfType(result.content, 'image').length > 0) {
        trace.changed(result.at, 'A tool message takes no image, so the image follows in a user message.');
      }
    }
    const own = parts.filter((part) => part.type !== 'result');
    if (own.length === 0 && turns[index + 1]?.parts[0]?.type === 'result') return;
    const content = writeContent(trace, [...waiting, ...own]);
    if (content !== undefined)
      trace.push(messages, ['messages'], { role, content }, own.length === parts.length ? at : []);
    waiting = [];
  });
  return messages;
}

export function writeRequest(conversation: Conversation): Written {
  const { model = DEFAULT_MODEL, toolChoice, output, stream } = conversation;
  const trace = new Trace();
  const style = {
    format: 'chat',
    subset: openai.subset,
    wrapper: 'function',
    schemaKey: 'parameters',
    write: writeFunction,
  } as const;
  const tools = unlessEmpty(writeTools(trace, conversation.tools, style));
  const mustNotReason = tools !== undefined && modelFacts(openai.models, model).chatTools === 'effort-none';
  if (mustNotReason)
    trace.added(['reasoning_effort'], `${code(model)} takes function tools on this API only with reasoning off.`);
  return trace.finish({
    model,
    messages: writeMessages(
      trace,
      withLegalIds(trace, withResultsInPlace(trace, conversation.turns), (id) => id.length <= MAX_ID_LENGTH),
    ),
    tools,
    // Without tools, both of these are refused.
    tool_choice: tools && toolChoice && writeChoice(toolChoice),
    parallel_tool_calls: tools && conversation.parallel,
    response_format: output && {
      type: 'json_schema',
      json_schema: writeOutputFields(trace, output, ['response_format'], ['response_format', 'json_schema']),
    },
    reasoning_effort: mustNotReason ? 'none' : undefined,
    max_completion_tokens: conversation.maxTokens,
    stream: stream || undefined,
    stream_options: stream ? { include_usage: true } : undefined,
  });
}
