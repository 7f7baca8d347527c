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

/** A string that starts as JSON or a stream does in base64, which is how a HAR file can hold a body. */
const BASE64_BODY = /(?<=["'])(?:eyJ|ewo|ew0K|W3s|ZGF0YT|ZXZlbnQ6)[A-Za-z\d+/]*={0,2}(?=\\*["'])/g;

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
    if (body.length % 4 !== 0) return body;
    const inner = maskText(atob(body), options);
    if (inner.secrets.length === 0) return body;
    lineAt ??= lineFinder(text);
    for (const secret of inner.secrets) secrets.push({ ...secret, line: lineAt(offset) });
    return btoa(inner.text);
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
