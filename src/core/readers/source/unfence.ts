import { languageOf } from '../tools/language';

const FENCE = /^([ \t]*)```[\w+-]*[ \t]*\r?$/;
const OPENS_A_TEXT = /"""|'''|\/\*|: [|>]/;

/** A fence that comes after code is part of a description or a comment. */
const isProse = (text: string): boolean => !OPENS_A_TEXT.test(text) && !languageOf(text.replace(/`[^`\n]*`/g, ''));

/** Only the code of a paste, with spaces in place of the fences and the prose, so that every offset still holds. */
export function unfence(pasted: string): string {
  // A space in place of a byte order mark would indent the first line.
  const text = pasted.replace(/^\ufeff/, '\n').replace(/^[\u00a0 ]+/gm, (margin) => ' '.repeat(margin.length));
  const lines = text.split('\n');
  const first = lines.findIndex((line) => FENCE.test(line));
  if (first < 0 || !isProse(lines.slice(0, first).join('\n'))) return text;
  let openMargin: string | undefined;
  return lines
    .map((line) => {
      const margin = FENCE.exec(line)?.[1];
      if (openMargin !== undefined && margin !== openMargin) return line;
      openMargin = openMargin === undefined ? margin : undefined;
      return ' '.repeat(line.length);
    })
    .join('\n');
}
