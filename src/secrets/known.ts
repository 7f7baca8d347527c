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
      const value = text.slice(start, end);
      if (fingerprint(value) !== hash) continue;
      const isPartOfWord =
        /(?<!\\)[a-z\d]$/i.test(text.slice(Math.max(0, start - 2), start)) || /[a-z\d]/i.test(text.charAt(end));
      if (kind === 'live key' || !isPartOfWord)
        yield { kind, confidence: 'certain', start, end, isNumber: /^\d+$/.test(value) };
    }
  }
}
