import { asText, isObject } from '../../json/value';
import type { Field } from './common/field';
import { readItem } from './common/items';
import { asWritten, usage } from './common/parts';
import type { Reader } from './reader';

const OWN_LINE = /^(?:session_meta|response_item|event_msg|turn_context|world_state|token_usage_record|compacted)$/;

/** An output gives its exit code only as text. The flag is in an event with the id of the call. */
function failedCall(payload: Field): string[] {
  const event = payload.get('item').or(payload);
  const hasFailed = /^(?:failed|declined)$/.test(event.get('status').text) || Boolean(event.get('exit_code').number);
  return hasFailed ? [event.get('call_id', 'id').text] : [];
}

export const codex: Reader = {
  source: 'Codex CLI',
  printRequest: 'To print the real request, run Codex with `RUST_LOG=trace`, and look for `POST to` in its log.',
  owns: ({ type, payload }) => isObject(payload) && OWN_LINE.test(asText(type)),
  accepts: ({ timestamp, type, payload }) => isObject(payload) && timestamp !== undefined && type !== undefined,
  read(lines, history) {
    const events = lines.filter((line) => line.get('type').text === 'event_msg');
    const failed = new Set(events.flatMap((line) => failedCall(line.get('payload'))));
    for (const line of lines) {
      const type = line.get('type').text;
      const payload = line.get('payload');
      if (type === 'session_meta') {
        const prompt = payload.get('base_instructions').get('text').or(payload.get('instructions'));
        history.begin(line);
        if (prompt.exists) history.say('system', prompt, asWritten(prompt));
      } else if (type === 'response_item') {
        readItem(payload, history, failed.has(payload.get('call_id').text));
      } else if (type === 'compacted' || !OWN_LINE.test(type)) {
        history.skip(line);
      }
      const figures = payload.get('usage').or(payload.get('info').get('last_token_usage'));
      history.describe(
        payload.get('model'),
        usage(figures.get('input_tokens'), figures.get('output_tokens'), figures.get('cached_input_tokens')),
      );
    }
  },
};
