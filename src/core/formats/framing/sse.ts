import { compactJson } from '../../json/print';
import { asText, type JsonObject } from '../../json/value';
import { utf8Decoder, type Framing } from './framing';

interface SseStyle {
  /** Each event's `type` is repeated on an `event:` line. */
  isNamed?: boolean;
  /** The data of a last frame that is not an event. */
  terminator?: string;
}

/** Server-sent events. */
export function sse({ isNamed, terminator }: SseStyle = {}): Framing {
  const frame = (event: JsonObject): string =>
    `${isNamed ? `event: ${asText(event.type)}\n` : ''}data: ${compactJson(event)}\n\n`;
  return {
    contentType: 'text/event-stream',
    write: (events) =>
      [...events.map(frame), ...(terminator ? [`data: ${terminator}\n\n`] : [])].map((text) =>
        new TextEncoder().encode(text),
      ),
    decoder: utf8Decoder,
  };
}
