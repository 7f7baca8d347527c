import type { JsonObject } from '../../json/value';

/** Turns a response's bytes into text as they arrive. A chunk may end anywhere. */
export type ChunkDecoder = (chunk: Uint8Array) => string;

/** How a stream's events are laid out as bytes. */
export interface Framing {
  contentType: string;
  /** One frame for each event, and then whatever ends a stream. */
  write(events: readonly JsonObject[]): Uint8Array[];
  /** A binary framing gives its events as server-sent events, so that every stream can be read, edited and saved. */
  decoder(): ChunkDecoder;
  /** For a binary framing, whether these bytes begin with one of its frames. */
  ownsBytes?(bytes: Uint8Array): boolean;
}

export function utf8Decoder(): ChunkDecoder {
  const decoder = new TextDecoder();
  return (chunk) => decoder.decode(chunk, { stream: true });
}
