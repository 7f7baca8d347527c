import { EventStreamCodec } from '@smithy/eventstream-codec';
import { compactJson } from '../../json/print';
import { asObject, asText, members, omit, type JsonObject } from '../../json/value';
import { EventParser } from '../../text/event-parser';
import { bytesOfBase64 } from '../common/files';
import type { ChunkDecoder, Framing } from './framing';

// Amazon's binary event stream. An event is given as the SDKs yield it: `{ <name>: <payload> }`.

const SHORTEST_FRAME = 16;
/** Stands for a frame that cannot be read, so that the stream is known to have a gap. */
const DAMAGED = 'data: {"damaged frame"\n\n';

const utf8 = new TextDecoder();
const codec = new EventStreamCodec(
  (bytes: Uint8Array) => utf8.decode(bytes),
  (text) => new TextEncoder().encode(text),
);

const lengthAt = (bytes: Uint8Array, offset: number): number =>
  offset + 4 <= bytes.length ? new DataView(bytes.buffer, bytes.byteOffset).getUint32(offset) : Infinity;

function writeFrame(event: JsonObject): Uint8Array {
  const [[name, payload] = ['', null]] = members(event);
  const header = (value: string): { type: 'string'; value: string } => ({ type: 'string', value });
  return codec.encode({
    headers: {
      ':event-type': header(name),
      ':content-type': header('application/json'),
      ':message-type': header('event'),
    },
    body: new TextEncoder().encode(compactJson(payload)),
  });
}

function readFrame(frame: Uint8Array, payloads = new EventParser()): string {
  try {
    const { headers, body } = codec.decode(frame);
    const name = (headers[':event-type'] ?? headers[':exception-type'])?.value;
    const payload = asObject(payloads.parse(utf8.decode(body)));
    // InvokeModel wraps each event of the model's own format in a `chunk`.
    const inner = name === 'chunk' ? bytesOfBase64(asText(payload.bytes)) : undefined;
    // `p` is padding.
    const event = inner
      ? utf8.decode(inner)
      : compactJson({ [typeof name === 'string' ? name : 'error']: omit(payload, ['p']) });
    return `data: ${event}\n\n`;
  } catch {
    return DAMAGED;
  }
}

function decoder(): ChunkDecoder {
  const payloads = new EventParser();
  let held: Uint8Array[] = [];
  let heldLength = 0;
  let needed = 4;
  return (chunk) => {
    held.push(chunk);
    heldLength += chunk.length;
    // Chunks are joined only once they hold a whole frame, so that a long one is not copied again and again.
    if (heldLength < needed) return '';
    const bytes = new Uint8Array(heldLength);
    let filled = 0;
    for (const piece of held) {
      bytes.set(piece, filled);
      filled += piece.length;
    }
    let text = '';
    let offset = 0;
    for (let length = lengthAt(bytes, 0); offset + length <= bytes.length; length = lengthAt(bytes, offset)) {
      text += readFrame(bytes.subarray(offset, offset + length), payloads);
      offset = length < SHORTEST_FRAME ? bytes.length : offset + length;
    }
    held = [bytes.subarray(offset)];
    heldLength = bytes.length - offset;
    needed = heldLength < 4 ? 4 : lengthAt(bytes, offset);
    return text;
  };
}

export const eventStream: Framing = {
  contentType: 'application/vnd.amazon.eventstream',
  write: (events) => events.map(writeFrame),
  decoder,
  ownsBytes: (bytes) =>
    lengthAt(bytes, 0) <= bytes.length && readFrame(bytes.subarray(0, lengthAt(bytes, 0))) !== DAMAGED,
};
