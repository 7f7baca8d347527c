import {
  asBoolean,
  asNumber,
  asObject,
  asObjects,
  asString,
  asText,
  isPresent,
  omit,
  type JsonObject,
} from '../../json/value';
import { textPart, type Conversation, type Turn } from '../../model/conversation';
import { readFunction, readTools } from '../common/read-tool';
import { evidence, hasAny, roleOf, Unread } from '../common/reading';
import { readToolChoice } from '../openai/settings';
import { readItem, typeOfItem } from './message';

const BUILT_IN =
  /^(?:web_search|file_search|code_interpreter|image_generation|programmatic_tool_calling|clock|computer|computer_use|shell|local_shell|apply_patch|video_read|tool_search|mcp|namespace)(?:_preview)?(?:_\d{4}_\d\d_\d\d)?$/;

const OWN_ITEM = /^(?:reasoning|compaction|item_reference|additional_tools)$|_(?:call|output)$/;

export const ownsTool = (tool: JsonObject): boolean =>
  BUILT_IN.test(asText(tool.type)) ||
  ((tool.type === 'function' || tool.type === 'custom') && isPresent(tool.name) && !hasAny(tool, 'input_schema'));

export function requestEvidence(body: JsonObject): number | undefined {
  const hasInput = typeof body.input === 'string' || Array.isArray(body.input);
  if (!hasInput && !hasAny(body, 'previous_response_id')) return undefined;
  const items = asObjects(body.input);
  const isRequest = hasAny(body, 'model tools instructions') || items.some((item) => hasAny(item, 'role call_id'));
  if (!isRequest) return undefined;
  return evidence(
    hasAny(body, 'model tools'),
    items.some((item) => isPresent(item.type)),
    // These two outweigh a `system` or `developer` role, which Chat Completions counts as its own.
    items.some((item) => OWN_ITEM.test(asText(item.type))),
    items.some((item) => isPresent(item.call_id)),
    items.some(({ content }) => asObjects(content).some((part) => /^(?:in|out)put_/.test(asText(part.type)))),
  );
}

function readTurns(body: JsonObject, unread: Unread): Turn[] {
  const turns: Turn[] = [];
  for (const [key, role] of [
    ['instructions', 'system'],
    ['input', 'user'],
  ] as const) {
    if (asText(body[key])) turns.push({ role, parts: [textPart(asText(body[key]), [key])], at: [key] });
  }
  asObjects(body.input).forEach((item, index) => {
    const at = ['input', index];
    const parts = readItem(item, at, unread);
    const role = isPresent(item.role) ? roleOf(item.role) : typeOfItem(item).endsWith('_output') ? 'user' : 'assistant';
    const last = turns.at(-1);
    // One assistant turn is spread over several items.
    if (role === 'assistant' && last?.role === role) last.parts.push(...parts);
    else turns.push({ role, parts, at });
  });
  return turns;
}

export function readRequest(body: JsonObject): Conversation {
  const unread = new Unread();
  const shape = asObject(asObject(body.text).format);
  const hasShape = shape.type === 'json_schema' && !isPresent(shape.json_schema);
  unread.besides(
    'model instructions input tools tool_choice parallel_tool_calls text max_output_tokens stream',
    body,
    [],
  );
  unread.besides(hasShape || shape.type === 'text' ? 'format' : '', asObject(body.text), ['text']);
  return {
    model: asString(body.model),
    turns: readTurns(body, unread),
    tools: readTools(body, [], 'responses'),
    addedTools: asObjects(body.input).flatMap((item, index) =>
      item.type === 'additional_tools' ? readTools(item, ['input', index], 'responses') : [],
    ),
    toolChoice: readToolChoice(body.tool_choice, unread),
    parallel: asBoolean(body.parallel_tool_calls),
    output: hasShape ? readFunction(omit(shape, ['type']), ['text', 'format']) : undefined,
    maxTokens: asNumber(body.max_output_tokens),
    stream: asBoolean(body.stream),
    reasoning: (asObject(body.reasoning).effort ?? 'none') !== 'none',
    unread: unread.paths,
  };
}
