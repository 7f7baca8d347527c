import type { Span } from '../core/model/problem';
import { lineFinder } from '../core/text/excerpt';
import { isHardWrapped } from './line-breaks';
import { MASK, type MaskedText, type Match } from './secret';
import { isChunked } from './unwrap';

/** A secret, and the pieces of the typed text that spell it. */
export interface Located extends Pick<Match, 'kind' | 'isNumber'> {
  value: string;
  pieces: Span[];
}

interface Cut extends Span {
  secret: Located;
}

/** One secret is often found more than once, whole and in part. The longest find stands for them all. */
function cutsFor(found: readonly Located[]): Cut[] {
  const all = found.flatMap((secret) => secret.pieces.map(({ start, end }) => ({ start, end, secret })));
  all.sort((a, b) => a.start - b.start || b.secret.value.length - a.secret.value.length);
  const cuts: Cut[] = [];
  const partOf = new Map<Located, Located>();
  for (const cut of all) {
    const last = cuts.at(-1);
    if (last && cut.start < last.end) {
      last.end = Math.max(last.end, cut.end);
      partOf.set(cut.secret, last.secret);
    } else {
      cuts.push({ ...cut, secret: partOf.get(cut.secret) ?? cut.secret });
    }
  }
  return cuts;
}

/** A stream's fragments have quotes between them, and the pieces of a wrapped line have none. */
const isWrapped = (text: string, { pieces: [first, second] }: Located): boolean =>
  first !== undefined && second !== undefined && /^[^\w"']*\n[^\w"']*$/.test(text.slice(first.end, second.start));

/** Puts a mask in place of each secret but the `kept` ones. Whatever lies between a secret's pieces stays. */
export function applyMasks(text: string, found: readonly Located[], kept: readonly string[] = []): MaskedText {
  if (found.length === 0) return { text, secrets: [] };
  const keepsWidth = isHardWrapped(text) || isChunked(text) || found.some((secret) => isWrapped(text, secret));
  const lineAt = lineFinder(text);
  const result: MaskedText = { text: '', secrets: [] };
  const written = new Map<Located, number>();
  let copied = 0;
  for (const { start, end, secret } of cutsFor(found)) {
    const { kind, value, isNumber } = secret;
    const from = written.get(secret) ?? 0;
    const to = from + end - start;
    written.set(secret, to);
    if (from === 0) result.secrets.push({ kind, value, line: lineAt(start) });
    if (kind !== 'live key' && kept.includes(value)) continue;
    const mask = isNumber ? '0' : MASK;
    result.text += text.slice(copied, start);
    if (keepsWidth) result.text += mask.slice(from, to).padEnd(end - start, isNumber ? ' ' : '_');
    else if (from === 0) result.text += mask;
    copied = end;
  }
  result.text += text.slice(copied);
  return result;
}

/** Masks the live keys where they stand whole. It is quick enough for the page, which alone may hold them. */
export function maskLiveKeys(text: string, keys: readonly string[]): MaskedText {
  const found: Located[] = [];
  for (const value of keys) {
    for (let start = text.indexOf(value); start >= 0; start = text.indexOf(value, start + value.length))
      found.push({ kind: 'live key', value, pieces: [{ start, end: start + value.length }] });
  }
  return applyMasks(text, found);
}
