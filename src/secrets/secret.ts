import type { Span } from '../core/model/problem';

export type SecretKind = 'live key' | 'API key' | 'auth header' | 'cookie' | 'password' | 'signature';

/** A certain secret is kept out of drafts and exports too. A probable one is masked only when it is shared. */
export type Confidence = 'certain' | 'probable';

/** A secret's place in the text that was searched. */
export interface Match extends Span {
  kind: SecretKind;
  confidence: Confidence;
  /** It has no quotes, so only another number can take its place. */
  isNumber?: boolean;
}

export interface Secret {
  kind: SecretKind;
  value: string;
  /** Where it starts, counted from 1. */
  line: number;
}

export interface MaskedText {
  text: string;
  /** In the order of the text, with those that the user chose to keep. */
  secrets: Secret[];
}

export const MASK = 'REDACTED';
