import { StreamFold } from '../formats/common/stream-fold';
import type { WireFormat } from '../formats/wire-format';
import type { Path } from '../json/path';
import { isObject, isPresent, type Json, type JsonObject } from '../json/value';
import { isDamage, type TextProblem } from '../text/cursor';
import type { Document } from '../text/document';
import { wholeText } from '../text/excerpt';
import type { StreamPiece } from './piece';

/** Offsets that are the paste's own. */
const PASTE = wholeText('');

const isKeepAlive = (event: JsonObject): boolean =>
  Object.keys(event).every((key) => key === 'type' || key === 'sequence_number');

const followsData = ({ source, start }: Document): boolean =>
  /data: ?$/.test(source.text.slice(Math.max(0, start - 6), start));

/** A log line between events may have an `error` of its own. */
const isErrorEvent = (document: Document, { type, error }: JsonObject): boolean =>
  type === 'error' || isObject(error) || (isPresent(error) && followsData(document));

/** Node collapses the deep parts of the events that open and close a reply, and those hold no fragment. */
const losesFragment = (textProblem: TextProblem): boolean =>
  isDamage(textProblem) && (textProblem.kind !== 'lost' || textProblem.path.includes('delta'));

function asEvent(formats: readonly WireFormat[], value: Json): { format: WireFormat; event: JsonObject } | undefined {
  for (const format of formats) {
    const event = isObject(value) && format.stream.ownsEvent(value) ? value : format.stream.adoptDelta?.(value);
    if (event) return { format, event };
  }
  return undefined;
}

/** Folds a paste's events into streams as they are found, so that none need be held. */
export class StreamCollector {
  taken = 0;
  #open?: StreamPiece;
  /** A server's log can interleave several streams. */
  readonly #byId = new Map<Json, StreamPiece>();
  /** Only deltas were printed, so the open stream has no last event to wait for. */
  #isBare = false;

  constructor(
    readonly formats: readonly WireFormat[],
    readonly keepEvents: boolean,
  ) {}

  /** Says whether `value` was an event. If it starts a stream, gives that. */
  take(document: Document, path: Path, value: Json): StreamPiece | boolean {
    const id = isObject(value) ? value.id : undefined;
    const resumed = id ? this.#byId.get(id) : undefined;
    if (resumed && !resumed.fold.ended) this.#open = resumed;
    const fold = this.#open?.fold;
    const continues =
      fold &&
      isObject(value) &&
      (fold.format.stream.ownsEvent(value) || (!fold.ended && isErrorEvent(document, value)));
    const { format, event } = (continues ? { format: fold.format, event: value } : asEvent(this.formats, value)) ?? {};
    const damage = document.textProblems.find(isDamage);
    if (!format || !event) {
      // Half an event can look like anything, even like a whole reply.
      const isHalfEvent = damage !== undefined && fold?.ended === false && followsData(document);
      if (isHalfEvent) this.skip(damage);
      return isHalfEvent;
    }
    const starts = fold?.format !== format || fold.isNewStream(event);
    if (starts && isKeepAlive(event)) return true;
    const stream = starts || !this.#open ? this.#start(format, document, event !== value) : this.#open;
    if (starts && id) this.#byId.set(id, stream);
    if (damage && path.length === 0) {
      if (document.textProblems.some(losesFragment)) this.skip(damage);
      else stream.textProblems.push(damage);
    }
    if (!damage || damage.kind === 'lost' || path.length > 0) this.#push(stream, document, path, event);
    return starts ? stream : true;
  }

  /** Takes note of an event that is damaged. */
  skip(textProblem: TextProblem): void {
    if (this.#open?.fold.ended !== false) return;
    this.#open.textProblems.push(textProblem);
    this.#open.fold.skip();
  }

  terminate(): void {
    this.#open?.fold.terminate();
  }

  close(): void {
    if (this.#isBare) this.terminate();
    this.#open = undefined;
  }

  #start(format: WireFormat, { source }: Document, isBare: boolean): StreamPiece {
    this.close();
    this.#isBare = isBare;
    const events = this.keepEvents ? [] : undefined;
    return (this.#open = {
      kind: 'stream',
      fold: new StreamFold(format),
      events,
      offsets: [],
      source,
      textProblems: [],
    });
  }

  #push(stream: StreamPiece, document: Document, path: Path, event: JsonObject): void {
    this.taken++;
    stream.fold.push(event);
    stream.events?.push(event);
    if (path.length === 0 && document.source === stream.source)
      return void stream.offsets.push(document.start, document.end);
    // This event is not a whole value of the stream's own text, so from here on offsets are the paste's.
    const { source } = stream;
    if (source !== PASTE)
      Object.assign(stream, { source: PASTE, offsets: stream.offsets.map((offset) => source.origin(offset)) });
    const { start, end } = document.locate(path);
    stream.offsets.push(start, end);
  }
}
