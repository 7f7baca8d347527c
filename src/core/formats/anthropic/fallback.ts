import { asText, type JsonObject } from '../../json/value';

const NEVER_SENT_BACK = ['tool_use', 'thinking', 'redacted_thinking', 'connector_text'];

/**
 * A `fallback` block marks where one model declined and another took over. These are the blocks of the first
 * model that are not sent back. Its calls get no result.
 */
export function abandonedBlocks(blocks: readonly JsonObject[]): Set<JsonObject> {
  const before = blocks.slice(0, blocks.findLastIndex(({ type }) => type === 'fallback') + 1);
  const answered = new Set(before.length > 0 ? blocks.map((block) => block.tool_use_id) : []);
  const isUnfinished = ({ type, id }: JsonObject): boolean => asText(type).endsWith('_tool_use') && !answered.has(id);
  return new Set(before.filter((block) => NEVER_SENT_BACK.includes(asText(block.type)) || isUnfinished(block)));
}
