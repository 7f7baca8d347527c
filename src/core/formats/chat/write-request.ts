import { unlessEmpty, type Json, type JsonObject } from '../../json/value';
import { partsOfType, type Conversation, type Part, type Turn } from '../../model/conversation';
import type { Freeform, FunctionTool, ToolChoice } from '../../model/tool';
import { code } from '../../words';
import { withLegalIds, withResultsInPlace } from '../common/ids';
import { withoutSettings, withSettings } from '../common/settings';
import { Trace } from '../common/trace';
import { writeContent } from '../common/write-parts';
import { choiceAmong, writeTools, type ToolStyle } from '../common/write-tools';
import { modelFacts } from '../models';
import { dialectFor, fitSettings, toolTypes, writeOutputFields } from '../openai/settings';
import { DEFAULT_MODEL, openai } from '../openai/vendor';
import type { Written } from '../wire-format';
import { SETTINGS } from './settings';
import { writeAssistant, writeResult, writeText, writeUserPart } from './write-message';

export const MAX_ID_LENGTH = 40;

export const writeFunction = (
  { name, description, strict }: FunctionTool,
  parameters: Json | undefined,
): JsonObject => ({
  type: 'function',
  function: { name, description, parameters, strict: strict || undefined },
});

const writeFreeform = (name: string, { description, grammar }: Freeform): JsonObject => ({
  type: 'custom',
  custom: { name, description, format: grammar && { type: 'grammar', grammar } },
});

const TOOL_STYLE: ToolStyle = {
  listAt: ['tools'],
  nesting: ['function'],
  schemaKeys: ['parameters'],
  dialectFor,
  write: writeFunction,
  writeFreeform,
};

export const namedChoice = (name: string, type = 'function'): JsonObject => ({ type, [type]: { name } });

function writeChoice(choice: ToolChoice, typeOf: (name: string) => string): Json {
  if (choice.mode === 'tool') return namedChoice(choice.name, typeOf(choice.name));
  const tools = choice.allowed?.map((name) => namedChoice(name, typeOf(name)));
  return tools ? { type: 'allowed_tools', allowed_tools: { mode: choice.mode, tools } } : choice.mode;
}

function writeMessages(trace: Trace, turns: readonly Turn[]): Json[] {
  const messages: Json[] = [];
  const nextAt = (...keys: string[]): (string | number)[] => ['messages', messages.length, ...keys];
  const push = (message: JsonObject, from: Turn | Part): void =>
    trace.push(messages, ['messages'], trace.withNative(from, message, nextAt()), from.at);
  // Nothing may come between results, so their files wait for the last one.
  let files: Part[] = [];
  turns.forEach((turn, index) => {
    const { role, parts } = turn;
    if (role === 'assistant') {
      const content = writeContent(trace, partsOfType(parts, 'text'), nextAt('content'), writeText);
      const message = writeAssistant(trace, parts, nextAt(), content);
      if (message.content !== '') push(message, turn);
      return;
    }
    for (const result of partsOfType(parts, 'result')) {
      push(writeResult(trace, result, nextAt()), result);
      const own = partsOfType(result.content, 'file');
      if (own.length > 0)
        trace.changed(result.at, 'A tool message takes no file or image, so those follow in a user message.');
      files.push(...own);
    }
    const said = parts.filter(({ type }) => type !== 'result');
    if (said.length === 0 && turns[index + 1]?.parts[0]?.type === 'result') return;
    const all = role === 'system' ? partsOfType(said, 'text') : [...files, ...said];
    if (all.length > 0) {
      const content = writeContent(trace, all, nextAt('content'), role === 'system' ? writeText : writeUserPart);
      push(
        { role: turn.isDeveloper ? 'developer' : role, content },
        said.length === parts.length ? turn : { ...turn, at: [] },
      );
    }
    files = [];
  });
  return messages;
}

export function suitsModel({ model, tools }: Conversation): boolean {
  const { responsesOnly, chatTools } = modelFacts(openai.models, model);
  return !responsesOnly && !(tools.length > 0 && (chatTools === 'never' || chatTools === 'doubtful'));
}

/** Most models take function tools on this API only with reasoning off. */
function withEffortForTools(trace: Trace, conversation: Conversation): Conversation {
  const { model = DEFAULT_MODEL, effort, reasoning, origins } = conversation;
  const { chatTools } = modelFacts(openai.models, model);
  if (effort === 'none' || !(chatTools === 'effort-none' || (chatTools === 'no-effort' && reasoning)))
    return conversation;
  const message = `${code(model)} takes function tools on this API only with reasoning off.`;
  if (origins?.effort) trace.changed(origins.effort, message);
  else trace.added(['reasoning_effort'], message);
  trace.explainLoss(origins?.reasoning, message);
  return { ...conversation, effort: 'none' };
}

function writeOutput(trace: Trace, conversation: Conversation): JsonObject | undefined {
  const at = ['response_format'];
  const { output } = conversation;
  if (output) return { type: 'json_schema', json_schema: writeOutputFields(trace, output, at, [...at, 'json_schema']) };
  return trace.take(conversation, 'jsonMode', at) ? { type: 'json_object' } : undefined;
}

export function writeRequest(conversation: Conversation): Written {
  const { model = DEFAULT_MODEL, stream } = conversation;
  const trace = new Trace('chat');
  const { list, names } = writeTools(trace, conversation, TOOL_STYLE);
  const choice = choiceAmong(trace, conversation, names, ['tool_choice']);
  const turns = withLegalIds(trace, withResultsInPlace(trace, conversation.turns), (id) => id.length <= MAX_ID_LENGTH);
  const settings =
    list.length > 0
      ? withEffortForTools(trace, conversation)
      : withoutSettings(trace, conversation, ['parallel'], 'This setting is refused in a request that has no tools.');
  const body = {
    model,
    messages: writeMessages(trace, turns),
    tools: unlessEmpty(list),
    tool_choice: choice && writeChoice(choice, toolTypes(conversation)),
    response_format: writeOutput(trace, conversation),
  };
  return trace.finish({
    ...withSettings(trace, body, fitSettings(trace, settings, ['reasoning_effort']), SETTINGS),
    stream: stream || undefined,
    stream_options: stream ? { include_usage: true } : undefined,
  });
}
