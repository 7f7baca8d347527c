import { asText, isObject, type JsonObject } from '../../json/value';
import type { Part } from '../../model/conversation';
import type { Usage } from '../../model/reply';
import type { Field } from './common/field';
import type { HistoryWriter } from './common/history-writer';
import { call, readBlock, readContent, result } from './common/parts';
import type { Reader } from './reader';

/** Lines that can come before the first message. */
const OWN_LINE =
  /^(?:api-request.*|call-started|queue-operation|attachment|file-history-snapshot|permission-mode|stream_event)$/;

const hasSession = ({ sessionId, session_id }: JsonObject): boolean => (sessionId ?? session_id) !== undefined;

function isLine(line: JsonObject): boolean {
  const { type, message, uuid, subtype } = line;
  if (line.parentUuid !== undefined) return true;
  if (type === 'user' || type === 'assistant') return isObject(message) && (hasSession(line) || uuid !== undefined);
  if (type === 'system' || type === 'result') return subtype !== undefined && hasSession(line);
  return OWN_LINE.test(asText(type)) && (hasSession(line) || line.messageId !== undefined);
}

function readOwnBlock(block: Field): Part[] {
  const type = block.get('type').text;
  if (type === 'tool_use') return [call(block, block.get('id').text, block.get('name').text, block.get('input'))];
  if (type !== 'tool_result') return readBlock(block);
  const isError = block.get('is_error').value === true;
  return [result(block, block.get('tool_use_id').text, readContent(block.get('content')), isError)];
}

/** Cached tokens are counted apart from the rest of the input. */
function readUsage(figures: Field): Usage | undefined {
  const [fresh, written = 0, cached] = ['', 'cache_creation_', 'cache_read_'].map(
    (kind) => figures.get(`${kind}input_tokens`).number,
  );
  if (fresh === undefined) return undefined;
  return { input: fresh + written + (cached ?? 0), output: figures.get('output_tokens').number ?? 0, cached };
}

/** Each result has its own line, which is written when its tool ends. */
function readUserLine(message: Field, history: HistoryWriter): void {
  const parts = readContent(message.get('content'), readOwnBlock);
  for (const part of parts) if (part.type === 'result') history.answer(message, part);
  const own = parts.filter(({ type }) => type !== 'result');
  if (own.length > 0) history.say('user', message, own);
}

/** A subagent has a conversation of its own. */
const conversationOf = (line: Field): string =>
  [
    line.get('sessionId', 'session_id').text,
    line.get('parent_tool_use_id', 'agentId').text,
    line.get('isSidechain').value === true,
  ].join();

export const claudeCode: Reader = {
  source: 'Claude Code',
  printRequest:
    'To save the real request, run Claude Code with `CLAUDE_CODE_ENABLE_TELEMETRY=1 OTEL_LOGS_EXPORTER=console OTEL_LOG_RAW_API_BODIES=file:DIR`.',
  owns: isLine,
  accepts: (line) => typeof line.type === 'string' && (hasSession(line) || line.leafUuid !== undefined),
  read(lines, history) {
    const lastReplyIds = new Map<string, string>();
    for (const line of lines) {
      const type = line.get('type').text;
      const message = line.get('message');
      const key = conversationOf(line);
      history.switchTo(key);
      history.declare(line.get('shape').get('tools').items);
      history.declare(
        line
          .get('attachment')
          .get('tools')
          .items.map((tool) => tool.get('schema')),
      );
      if (type === 'user') readUserLine(message, history);
      if (type !== 'assistant') continue;
      // One reply has a line for each block, and they share its id.
      const parts = readContent(message.get('content'), readOwnBlock);
      if (lastReplyIds.get(key) === message.get('id').text)
        history.reply(message, parts, { isSameReply: message.get('id').exists });
      else history.say('assistant', message, parts);
      lastReplyIds.set(key, message.get('id').text);
      history.describe(message.get('model'), readUsage(message.get('usage')));
    }
  },
};
