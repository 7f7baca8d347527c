import { StreamFold } from '../core/formats/common/stream-fold';
import type { WireFormat } from '../core/formats/wire-format';
import { compactJson } from '../core/json/print';
import { asObject, omit, type JsonObject } from '../core/json/value';
import type { Part } from '../core/model/conversation';
import { parseJson } from '../core/text/parse-json';
import { clip } from '../core/words';

/** One piece of a reply as it stands after some of its events. */
export interface Growth {
  label: string;
  /** The end of the text or the arguments so far. */
  tail: string;
}

export interface Frame {
  /** The events around this point. */
  events: { index: number; line: string }[];
  parts: Growth[];
  signal: string | null;
}

const TAIL_LENGTH = 2000;
const EVENTS_AROUND = 20;
const MAX_PARTS = 200;
const EVENT_LENGTH = 400;
/** What every event repeats, and what only pads it. */
const BOILERPLATE = [
  'id',
  'object',
  'created',
  'model',
  'system_fingerprint',
  'service_tier',
  'obfuscation',
  'sequence_number',
];

const parsed = (event: JsonObject | string): JsonObject =>
  typeof event === 'string' ? asObject(parseJson(event)) : event;

const keepEnd = (sofar: string, fragment: string): string =>
  (sofar.length > 2 * TAIL_LENGTH ? sofar.slice(-TAIL_LENGTH) : sofar) + fragment;

const tailOf = (text: string): string => (text.length > TAIL_LENGTH ? `…${text.slice(-TAIL_LENGTH)}` : text);

function growthOf(part: Part): Growth {
  if (part.type === 'call') return { label: `${part.name} ${part.id}`, tail: tailOf(part.argsText) };
  return { label: part.type === 'opaque' ? part.label : part.type, tail: 'text' in part ? tailOf(part.text) : '' };
}

/** An event on one line, without the fields that are the same in all of them. */
const eventLine = (event: JsonObject): string => clip(compactJson(omit(event, BOILERPLATE)), EVENT_LENGTH);

/** Shows a stream at any event. Going forward costs only the new events, so playing one through is linear. */
export class Playback {
  #fold: StreamFold;
  readonly #lines: Frame['events'] = [];

  constructor(
    readonly format: WireFormat,
    /** Parsed, or as JSON. The list may still be growing. */
    readonly events: readonly (JsonObject | string)[],
  ) {
    this.#fold = new StreamFold(format, keepEnd);
  }

  /** The reply after the first `count` events. */
  frameAt(count: number): Frame {
    if (count < this.#fold.events) this.#fold = new StreamFold(this.format, keepEnd);
    for (const event of this.events.slice(this.#fold.events, count)) this.#fold.push(parsed(event));
    const { parts, signal } = this.#fold.reply();
    const first = Math.max(0, count - EVENTS_AROUND);
    const events = this.events
      .slice(first, count + EVENTS_AROUND)
      .map(
        (event, offset) => (this.#lines[first + offset] ??= { index: first + offset, line: eventLine(parsed(event)) }),
      );
    return { events, parts: parts.slice(-MAX_PARTS).map(growthOf), signal };
  }
}
