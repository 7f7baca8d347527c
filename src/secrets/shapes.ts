import type { Confidence, Match, SecretKind } from './secret';
import { looksRandom } from './values';

/** The first group of `pattern` is what leads up to the secret, and the second is the secret. */
interface Shape {
  kind: SecretKind;
  confidence: Confidence;
  pattern: RegExp;
  passes?: (value: string) => boolean;
}

const ALNUM = '[A-Za-z\\d]';

/** Keys as their vendors issue them. */
const VENDOR_KEYS = [
  String.raw`sk-(?:ant|proj|or|svcacct|admin|None)-[\w-]{32,400}`,
  `sk-${ALNUM}{32,64}`,
  String.raw`AIza[\w-]{35}`,
  `gsk_${ALNUM}{48,56}`,
  `xai-${ALNUM}{80}`,
  `(?:pplx|csk)-${ALNUM}{48}`,
  `hf_${ALNUM}{34}`,
  `r8_${ALNUM}{37}`,
  `fw_3${ALNUM}{23}`,
  String.raw`nvapi-[\w-]{60,70}`,
  `gh[pousr]_${ALNUM}{36}`,
  String.raw`github_pat_\w{82}`,
  String.raw`glpat-[\w-]{20,60}`,
  String.raw`xox[abprs]-\d{8,14}-[\w-]{20,100}`,
  `[sr]k_live_${ALNUM}{24,250}`,
  String.raw`(?:ABSK|bedrock-api-key-)[A-Za-z\d+/=]{100,4000}`,
];

const VENDOR_PREFIX =
  'sk-|AIza|gsk_|xai-|pplx-|csk-|hf_|r8_|fw_|nvapi-|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|[sr]k_';

/** A key starts a word, though a line break before it may be written `\n`. */
const asWord = (source: string): RegExp => new RegExp(String.raw`(\\[nrt]|\b|_(?=sk-))(${source})(?![\w-])`, 'g');

const QUOTE = String.raw`\\{0,7}["']`;
const OPAQUE = '(?:redacted_thinking|encrypted)';
const DATA = String.raw`\bdata(?:${QUOTE})?[:=] ?${QUOTE}`;

const SHAPES: readonly Shape[] = [
  { kind: 'API key', confidence: 'certain', pattern: asWord(VENDOR_KEYS.join('|')), passes: looksRandom },
  { kind: 'API key', confidence: 'certain', pattern: asWord(String.raw`A[KS]IA[A-Z\d]{16}`) },
  {
    kind: 'API key',
    confidence: 'certain',
    pattern: /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?:\s|\\{1,7}[nr]){0,4})([\w\s+/=\\]{40,10000}[\w=])/g,
  },
  { kind: 'auth header', confidence: 'certain', pattern: /(\bBearer\s+)([\w.~+/=-]*[\w=])/g, passes: looksRandom },
  {
    kind: 'API key',
    confidence: 'probable',
    pattern: asWord(String.raw`(?:${VENDOR_PREFIX})[\w-]{20,400}`),
    passes: (key) => key.split(/[-_]/).some(looksRandom) || looksRandom(key.replace(/^(?:[a-z\d]{1,8}[-_]){1,3}/, '')),
  },
  {
    kind: 'API key',
    confidence: 'probable',
    pattern: asWord(String.raw`eyJ[\w-]{8,400}\.[\w-]{8,8000}\.[\w-]{8,800}`),
  },
  { kind: 'API key', confidence: 'probable', pattern: /(hooks\.slack\.com\/services\/|[?&]sig=)([\w/%]{16,400})/g },
  { kind: 'password', confidence: 'probable', pattern: /(:\/\/[\w.%-]{0,100}:)([^\s@/"'\\]{1,200})(?=@)/g },
  {
    kind: 'password',
    confidence: 'probable',
    pattern: /(\s(?:-u|--user) +["']?[\w.@-]{0,100}:)([^\s"'\\]{1,200})/g,
    passes: (password) => /\D/.test(password),
  },
  { kind: 'password', confidence: 'probable', pattern: /(\bauth=\(["'][^"'\n]{0,100}["'], ?["'])([^"'\\\n]{1,200})/g },
  {
    kind: 'signature',
    confidence: 'probable',
    pattern: new RegExp(String.raw`(${OPAQUE}[^{}]{0,80}?${DATA})([\w+/=-]+)`, 'g'),
    passes: looksRandom,
  },
  {
    kind: 'signature',
    confidence: 'probable',
    pattern: new RegExp(String.raw`(${DATA})([\w+/=-]+)(?=[\\"'][^{}]{0,80}${OPAQUE})`, 'g'),
    passes: looksRandom,
  },
];

/** Finds the secrets that are known by their shape, or by their place in a URL or a command. */
export function* findByShape(text: string): Generator<Match> {
  for (const { kind, confidence, pattern, passes } of SHAPES) {
    for (const { 1: lead = '', 2: value = '', index } of text.matchAll(pattern)) {
      const start = index + lead.length;
      if (passes?.(value) !== false) yield { kind, confidence, start, end: start + value.length };
    }
  }
}
