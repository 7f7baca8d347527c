import { matchAt } from '../core/text/excerpt';
import { QUOTE } from './quotes';
import type { Match } from './secret';
import { looksLikeCredential, looksRandom } from './values';

const COOKIE_HEADER = new RegExp(
  String.raw`(?:(?:\b|\\n)cookie(?:${QUOTE})?(?:,\s{0,40}${QUOTE}value${QUOTE})?\]? ?[:=,\t\n]|\s(?:-b|--cookie) ) {0,3}[b$]?(?:${QUOTE})?`,
  'gi',
);
/** One cookie, or one attribute. A cookie's own value may be in quotes. */
const PAIR =
  /(?<lead> ?(?<name>[\w.%-]{1,100})=(?<quote>\\{0,3}"(?=\w))?)(?<value>[^\s;"'`\\^]*)\k<quote>|[\w ,:]{1,40}/y;
const ATTRIBUTE = /^(?:name|path|domain|expires|max-age|sameSite|type|description)$/i;

/** A HAR file lists each cookie again as a name and a value, and Python takes a dict of them. */
const JAR = /\bcookies["']?\s?[:=]\s?(?:\[[^\]]*|\{[^}]*)/g;
const JAR_ENTRY = /(?<lead>["'](?<name>[\w.-]{1,100})["']\s?:\s?["'])(?<value>[^\s"'\\]+)(?=["'])/g;

function* asSecret({ lead = '', name = '', value = '' }: Record<string, string>, at: number): Generator<Match> {
  if (ATTRIBUTE.test(name) || !(looksLikeCredential(value) || /^(?=.*\d).{6,}/.test(value))) return;
  const start = at + lead.length;
  const isCertain = looksRandom(value) || /sess|sid|auth|token|jwt/i.test(name);
  yield { kind: 'cookie', confidence: isCertain ? 'certain' : 'probable', start, end: start + value.length };
}

/** Finds the cookies that hold a credential. A setting such as `theme=dark` is none. */
export function* findCookies(text: string): Generator<Match> {
  let at = 0;
  for (const header of text.matchAll(COOKIE_HEADER)) {
    if (header.index < at) continue;
    at = header.index + header[0].length;
    for (let pair = matchAt(PAIR, text, at); pair; pair = matchAt(PAIR, text, at)) {
      yield* asSecret(pair.groups ?? {}, at);
      at += pair[0].length;
      // The date in `expires` has spaces.
      const separator = matchAt(/[\w ,:-]{0,40};/y, text, at);
      if (!separator) break;
      at += separator[0].length;
    }
  }
  for (const jar of text.matchAll(JAR)) {
    for (const entry of jar[0].matchAll(JAR_ENTRY)) yield* asSecret(entry.groups ?? {}, jar.index + entry.index);
  }
}
