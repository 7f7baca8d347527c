import {
  asBoolean,
  asNumber,
  asObject,
  asObjects,
  asString,
  asText,
  isObject,
  isPresent,
  type JsonObject,
} from '../../json/value';
import type { Conversation, Turn } from '../../model/conversation';
import type { FunctionTool, ToolChoice } from '../../model/tool';
import { readFunction, readTools } from '../common/read-tool';
import { evidence, hasAny, roleOf, Unread } from '../common/reading';
import { readBlocks } from './message';

const OWN_BLOCK = /^(?:image|document|(?:redacted_)?thinking|\w*tool_use|\w*tool_result)$/;

export const ownsTool = (tool: JsonObject): boolean =>
  isPresent(tool.input_schema) || /_\d{8}$|^mcp_toolset$|^tool_search_tool_/.test(asText(tool.type));

export function requestEvidence(body: JsonObject): number | undefined {
  if (!isPresent(body.messages)) return undefined;
  const blocks = asObjects(body.messages).flatMap(({ content }) => asObjects(content));
  const signs = evidence(
    asObjects(body.tools).some(ownsTool),
    blocks.some((block) => OWN_BLOCK.test(asText(block.type))),
    blocks.some((block) => hasAny(block, 'tool_use_id')),
    ['auto', 'any', 'tool', 'none'].includes(asText(asObject(body.tool_choice).type)),
    hasAny(body, 'system stop_sequences output_config output_format anthropic_version mcp_servers'),
    hasAny(asObject(body.thinking), 'budget_tokens'),
  );
  // Other servers offer Claude through Chat Completions, where the cap may be left out.
  return hasAny(body, 'model') && !hasAny(body, 'max_tokens') ? signs - 1 : signs;
}

function readToolChoice({ type, name }: JsonObject): ToolChoice | undefined {
  if (type === 'tool') return { mode: type, name: asText(name) };
  if (type === 'any') return { mode: 'required' };
  return type === 'auto' || type === 'none' ? { mode: type } : undefined;
}

function readOutput(body: JsonObject): FunctionTool | undefined {
  const current = asObject(body.output_config).format;
  const shape = current ?? body.output_format;
  if (!isObject(shape)) return undefined;
  return { ...readFunction(shape, current ? ['output_config', 'format'] : ['output_format']), strict: true };
}

export function readRequest(body: JsonObject): Conversation {
  const unread = new Unread();
  unread.besides('model system messages tools tool_choice output_config output_format max_tokens stream', body, []);
  unread.besides('format', asObject(body.output_config), ['output_config']);
  const system: Turn[] = isPresent(body.system)
    ? [{ role: 'system', parts: readBlocks(body.system, ['system'], unread), at: ['system'] }]
    : [];
  const turns = asObjects(body.messages).map((message, index): Turn => {
    const at = ['messages', index];
    unread.besides('role content', message, at);
    return { role: roleOf(message.role), parts: readBlocks(message.content, [...at, 'content'], unread), at };
  });
  const choice = asObject(body.tool_choice);
  return {
    model: asString(body.model),
    turns: [...system, ...turns],
    tools: readTools(body, [], 'anthropic'),
    toolChoice: readToolChoice(choice),
    parallel: choice.disable_parallel_tool_use === true ? false : undefined,
    output: readOutput(body),
    maxTokens: asNumber(body.max_tokens),
    stream: asBoolean(body.stream),
    reasoning: ['enabled', 'adaptive'].includes(asText(asObject(body.thinking).type)),
    unread: unread.paths,
  };
}
