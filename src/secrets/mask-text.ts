import { eventStream } from '../core/formats/framing/event-stream';
import { textOfBase64 } from '../core/recognise/base64';
import { lineFinder } from '../core/text/excerpt';
import { applyMasks, type Located } from './apply-masks';
import { findCookies } from './cookies';
import { assembled } from './fragments';
import { findKnown, type KnownSecret } from './known';
import { findByName } from './named-values';
import { asTyped, type Reading } from './reading';
import type { Confidence, MaskedText, Secret } from './secret';
import { findByShape } from './shapes';
import { unwrapped } from './unwrap';
import { isPlaceholder } from './values';

export interface MaskOptions {
  /** How sure it must be that a value is a secret. */
  confidence: Confidence;
  /** Secrets to mask whatever they look like. */
  known?: readonly KnownSecret[];
  /** Values that the user chose to leave in. */
  kept?: readonly string[];
}

/** How JSON, server-sent events and binary frames start in base64. */
const BODY_START = '(?:eyJ|ewo|ew0K|W3s|ZGF0YT|ZXZlbnQ6|AA[A-D])';
/** Such a body as a string, which is how a HAR file can hold one, or as the whole text. */
const BASE64_BODY = new RegExp(
  String.raw`(?<=["'])${BODY_START}[A-Za-z\d+/]*={0,2}(?=\\*["'])|^\s*${BODY_START}[A-Za-z\d+/=\s]*$`,
  'g',
);

const toBase64 = (text: string): string =>
  btoa(Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join(''));

function* findIn(reading: Reading, { confidence, known = [] }: MaskOptions): Generator<Located> {
  const { text } = reading;
  for (const matches of [findKnown(text, known), findByName(text), findCookies(text), findByShape(text)]) {
    for (const match of matches) {
      if (confidence === 'certain' && match.confidence !== 'certain') continue;
      const { kind, isNumber, start, end } = match;
      const value = text.slice(start, end);
      if (kind === 'live key' || !isPlaceholder(value))
        yield { kind, isNumber, value, pieces: reading.piecesOf(match) };
    }
  }
}

function maskBase64Bodies(text: string, options: MaskOptions): MaskedText {
  const secrets: Secret[] = [];
  let lineAt: ((offset: number) => number) | undefined;
  const masked = text.replace(BASE64_BODY, (body, offset: number) => {
    // A binary frame has checksums, so its events are masked and kept as text.
    const inner = maskText(textOfBase64(body, [eventStream]) ?? '', options);
    if (inner.secrets.length === 0) return body;
    lineAt ??= lineFinder(text);
    for (const secret of inner.secrets) secrets.push({ ...secret, line: lineAt(offset) });
    return toBase64(inner.text);
  });
  return { text: masked, secrets };
}

/** Looks for secrets in the text as typed, unwrapped and assembled, and masks them at their places in the text. */
export function maskText(text: string, options: MaskOptions): MaskedText {
  const bodies = maskBase64Bodies(text, options);
  const typed = asTyped(bodies.text);
  const plain = unwrapped(typed);
  const readings = [...new Set([typed, plain, assembled(plain) ?? plain])];
  const found = readings.flatMap((reading) => [...findIn(reading, options)]);
  const masked = applyMasks(typed.text, found, options.kept);
  return { text: masked.text, secrets: [...bodies.secrets, ...masked.secrets] };
}
