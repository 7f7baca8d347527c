import { roleOf } from '../../../formats/common/reading';
import { asString } from '../../../json/value';
import type { Field } from './field';
import type { HistoryWriter } from './history-writer';
import { call, readBlock, readContent, readOutput, result } from './parts';

/** Reads one item of the Agents SDK or of Codex, in which a reply is spread over several. */
export function readItem(item: Field, history: HistoryWriter, isError = false): void {
  const type = item.get('type').text;
  const id = item.get('call_id', 'callId').text;
  const style = type.startsWith('custom') ? 'freeform' : 'function';
  if (type === 'function_call' || type === 'custom_tool_call') {
    const made = call(item, id, item.get('name').text, item.get('arguments', 'input'));
    return history.reply(item, [{ ...made, style, namespace: asString(item.get('namespace').value) }]);
  }
  if (/^(?:function|custom_tool)_call_(?:output|result)$/.test(type)) {
    const output = item.get('output');
    const content = output.get('type').exists ? readBlock(output) : readOutput(output);
    return history.say('user', item, [{ ...result(item, id, content, isError), style }]);
  }
  if (!type && !item.get('role').exists) return history.skip(item);
  if (!item.get('role').exists) return history.reply(item, readBlock(item));
  const role = roleOf(item.get('role').value);
  const content = readContent(item.get('content'));
  if (role === 'assistant') history.reply(item, content);
  else history.say(role, item, content);
}
