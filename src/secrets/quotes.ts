import { matchAt } from '../core/text/excerpt';

/** A quote. Inside a string it has one backslash, and each string around that adds more. */
export const QUOTE = String.raw`\\{0,7}["'“”‘’\x60]`;

const CURLY_PAIRS: Record<string, RegExp> = { '“': /[“”]/g, '‘': /[‘’]/g };

/** Where the text of a string ends, if it is closed. `opening` is its quote, with the backslashes before that. */
export function endOfString(text: string, start: number, opening: string): number | undefined {
  const depth = opening.length - 1;
  const quote = opening.charAt(depth);
  const curly = CURLY_PAIRS[quote];
  const next = (from: number): number =>
    curly ? (matchAt(curly, text, from)?.index ?? -1) : text.indexOf(quote, from);
  for (let at = next(start); at >= 0; at = next(at + 1)) {
    let backslashes = 0;
    while (at - backslashes > start && text[at - backslashes - 1] === '\\') backslashes++;
    // The string around this one has ended.
    if (backslashes < depth) return undefined;
    if (backslashes % (2 * depth + 2) === depth) return at - depth;
  }
  return undefined;
}
