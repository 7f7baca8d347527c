import type { Match } from './secret';
import { looksLikeCredential, looksRandom } from './values';

/** A value, and the name that stands before it. */
export interface NamedValue {
  name: string;
  value: string;
  /** It follows a word such as `Bearer`. */
  hasScheme: boolean;
  /** It is a value as written, and not a variable or a word of a sentence. */
  isLiteral: boolean;
}

type Verdict = Pick<Match, 'kind' | 'confidence'> | undefined;

/** Every name that is judged here holds one of these. */
export const TELLING_WORD =
  'key|token|secret|passw|pwd|passphrase|auth|cookie|credential|signature|encrypted_|appid|organi[sz]ation';

const AUTHORIZATION = /^(?:proxy-)?authorization$/i;
const KEY_HEADER = /^(?:api-key|ocp-apim-subscription-key|x-[\w-]*(?:api-?key|(?:auth|access|security|api)-token))$/i;

// These are matched against a name's words, in lower case with a space between them.
const PASSWORD = /(?:password|passwd|passphrase|\bpwd)$/;
const SURE_KEY =
  /(?:(?:api|access|secret|private|subscription|license|functions) ?key|(?:access|auth|refresh|session|bearer|api|security|private) ?token|secret)$/;
const POSSIBLE_KEY = /(?:keys?|token|secret|password|credentials?|cookie|appid|auth|authorization)\b/;
const ABOUT_A_KEY = /\b(?:id|name|hash|sha|digest|fingerprint|url|uri|path|file|arn)$/;
const NOT_SECRET = /\b(?:page|next|cursor|continuation|idempotency|cache|public|sort|partition|primary|object)\b/;

const ENVIRONMENT_KEY = /^[A-Z\d_]+_(?:KEY|TOKEN)$/;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
const SENTENCE = /\b(?:the|an?|your|is|must|for|of|to|or|password)\b/i;

const wordsOf = (name: string): string =>
  name
    .replace(/(?<=[a-z\d])(?=[A-Z])|[-_]+/g, ' ')
    .trim()
    .toLowerCase();

function judgeHeader({ name, value, hasScheme, isLiteral }: NamedValue): Verdict {
  // A payment has an authorization too.
  const isCredential = hasScheme || (isLiteral && KEY_HEADER.test(name));
  if (looksRandom(value) || (isCredential && looksLikeCredential(value)))
    return { kind: 'auth header', confidence: 'certain' };
  return isCredential && /^\w+[-_]\S{3,}$/.test(value) ? { kind: 'auth header', confidence: 'probable' } : undefined;
}

function isPassword({ value, isLiteral }: NamedValue): boolean {
  const isSentence = value.includes(' ') && SENTENCE.test(value);
  return looksRandom(value) || (isLiteral && value.length >= 4 && !isSentence);
}

function isKey({ name, value, hasScheme, isLiteral }: NamedValue, words: string): boolean {
  if (SURE_KEY.test(words)) return looksRandom(value) || (isLiteral && /^(?=.*[^a-z])\S{6,}$/i.test(value));
  if (ENVIRONMENT_KEY.test(name)) return looksRandom(value);
  if (!POSSIBLE_KEY.test(words) || ABOUT_A_KEY.test(words)) return false;
  if (hasScheme) return looksLikeCredential(value);
  const isRecordKey = words.endsWith('key') && (UUID.test(value) || /\.\w{2,5}$/.test(value));
  const isHarmless = NOT_SECRET.test(words) && !/api key|secret|password/.test(words);
  return looksRandom(value) && !isRecordKey && !isHarmless && !value.includes('://');
}

/** Whether a value is a secret, going by its name. */
export function judgeByName(named: NamedValue): Verdict {
  const { name, value } = named;
  if (AUTHORIZATION.test(name) || KEY_HEADER.test(name)) return judgeHeader(named);
  const words = wordsOf(name);
  const confidence = 'probable';
  // A provider's signature on its reasoning can hold the id of the organisation.
  if (/signature$|^encrypted /.test(words))
    return /^[\w+/=-]+$/.test(value) && looksRandom(value) ? { kind: 'signature', confidence } : undefined;
  if (/organi[sz]ation$/.test(words))
    return /^org-\w{8,}$/.test(value) ? { kind: 'auth header', confidence } : undefined;
  if (PASSWORD.test(words) && name !== 'PWD') return isPassword(named) ? { kind: 'password', confidence } : undefined;
  return isKey(named, words) ? { kind: 'API key', confidence } : undefined;
}
