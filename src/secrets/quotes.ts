/** A quote. Inside a string it has one backslash, and each string around that adds more. */
export const QUOTE = String.raw`\\{0,7}["'“”‘’\x60]`;

const CLOSERS: Record<string, string> = { '“': '”', '‘': '’' };

/** Where the text of a string ends, if it is closed. `opening` is its quote, with the backslashes before that. */
export function endOfString(text: string, start: number, opening: string): number | undefined {
  const depth = opening.length - 1;
  const quote = opening.charAt(depth);
  const closer = CLOSERS[quote] ?? quote;
  for (let at = text.indexOf(closer, start); at >= 0; at = text.indexOf(closer, at + 1)) {
    let backslashes = 0;
    while (at - backslashes > start && text[at - backslashes - 1] === '\\') backslashes++;
    // The string around this one has ended.
    if (backslashes < depth) return undefined;
    if (backslashes % (2 * depth + 2) === depth) return at - depth;
  }
  return undefined;
}
