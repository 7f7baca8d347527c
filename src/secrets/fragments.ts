import { endOfString, QUOTE } from './quotes';
import { joined, type Reading, type Segment } from './reading';

// A stream can cut a secret anywhere. Its events repeat one shape, whatever the format and however they were printed,
// so the strings that stand under one key are read as one text.

/** How far a fragment can be from the word that shows it to be part of a stream. */
const REACH = 600;
const STREAM_SIGN = /delta|chunk|data: ?\{|\bdone\W{1,10}false|\bcandidates\W/gi;
const END_OF_STREAM = /\[DONE\]|message_?stop|\.completed/i;
const FIELD = new RegExp(
  String.raw`(?<end>${END_OF_STREAM.source})|\b(?<key>[a-z_]{1,30})(?:${QUOTE})?[:=] ?(?:(?<number>\d{1,6})|(?<quote>${QUOTE}))`,
  'gi',
);
const SEPARATOR: Segment = { start: 0, end: 0, text: '\n"\n' };

/** The fields near each sign of a stream, each once. */
function* streamFields(text: string): Generator<[RegExpExecArray, end: number]> {
  let searched = 0;
  const pattern = new RegExp(FIELD);
  for (const { index } of text.matchAll(STREAM_SIGN)) {
    if (searched > index + REACH) continue;
    pattern.lastIndex = Math.max(searched, index - REACH);
    for (let field = pattern.exec(text); ; field = pattern.exec(text)) {
      if (!field) return;
      searched = pattern.lastIndex;
      yield [field, searched];
      if (searched > index + REACH) break;
    }
  }
}

/** What the streams in a text add up to, if it has any. */
export function assembled(outer: Reading): Reading | undefined {
  const { text } = outer;
  const channels = new Map<string, Segment[]>();
  const add = (channel: string, fragment: Segment): void => {
    const fragments = channels.get(channel) ?? [];
    fragments.push(fragment);
    channels.set(channel, fragments);
  };
  let stream = 0;
  let index = '';
  let id = '';
  for (const [{ groups = {} }, start] of streamFields(text)) {
    const { end: streamEnd, key = '', number, quote } = groups;
    if (streamEnd) stream++;
    if (number && /index$/i.test(key)) index = number;
    const end = quote ? endOfString(text, start, quote) : undefined;
    if (end === undefined) continue;
    if (/id$/i.test(key)) {
      id = text.slice(start, Math.min(end, start + 100));
      continue;
    }
    // Fragments of two calls or two replies can take turns. But an index or an id may also come after its fragment.
    for (const owner of ['', index, `${id} ${index}`]) add(`${stream} ${key} ${owner}`, { start, end });
  }
  const distinct = new Map<string, Segment[]>();
  for (const fragments of channels.values()) {
    if (fragments.length > 1) distinct.set(`${fragments[0]?.start} ${fragments.length}`, fragments);
  }
  const segments = [...distinct.values()].flatMap((fragments) => [...fragments, SEPARATOR]);
  return segments.length > 0 ? joined(outer, segments) : undefined;
}
