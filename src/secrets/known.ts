import { fingerprint } from '../core/words';
import type { Match, SecretKind } from './secret';

/** Enough to recognise a secret of any shape, and too little to use it. So a worker can look for a live key. */
export interface KnownSecret {
  kind: SecretKind;
  head: string;
  length: number;
  hash: string;
}

export const toKnown = (kind: SecretKind, value: string): KnownSecret => ({
  kind,
  head: value.slice(0, 4),
  length: value.length,
  hash: fingerprint(value),
});

export function* findKnown(text: string, known: readonly KnownSecret[]): Generator<Match> {
  for (const { kind, head, length, hash } of known) {
    for (let start = text.indexOf(head); start >= 0; start = text.indexOf(head, start + 1)) {
      const end = start + length;
      if (fingerprint(text.slice(start, end)) === hash) yield { kind, confidence: 'certain', start, end };
    }
  }
}
