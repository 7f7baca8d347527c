import { roleOf } from '../../../formats/common/reading';
import { asText } from '../../../json/value';
import type { Field } from '../common/field';
import type { HistoryWriter } from '../common/history-writer';
import { asWritten, call, readContent, result } from '../common/parts';
import type { Reader } from '../reader';
import { genAi } from './gen-ai';

const EVENT = /^gen_ai\.(?:(\w+)\.message|choice)$/;

function readEvent(event: Field, history: HistoryWriter): void {
  const [, role = 'assistant'] = EVENT.exec(event.get('event.name').text) ?? [];
  const message = event.get('message').or(event);
  const content = message.get('content');
  const calls = message.get('tool_calls').items.map((each) => {
    const fields = each.get('function');
    return call(each, each.get('id').text, fields.get('name').text, fields.get('arguments'));
  });
  if (role === 'tool') history.say('user', event, [result(event, event.get('id').text, asWritten(content))]);
  else history.say(roleOf(role), event, [...readContent(content), ...calls]);
}

/** The older convention has one event for each message. They look like a provider's messages, but are never sent. */
export const genAiEvents: Reader = {
  source: genAi.source,
  printRequest: genAi.printRequest,
  owns: (value) =>
    value['event.name'] !== undefined &&
    EVENT.test(asText(value['event.name'])) &&
    (value.role ?? value.message) !== undefined,
  read(records, history) {
    for (const event of records) readEvent(event, history);
  },
};
