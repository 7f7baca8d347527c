import { languageOf } from '../tools/language';

const FENCE = /^([ \t]{0,8})```[\w+-]*[ \t]*\r?$/;

/** Only the code of a paste, with spaces in place of the fences and the prose, so that every offset still holds. */
export function unfence(pasted: string): string {
  const text = pasted.replace(/^[\ufeff\u00a0 ]+/gm, (margin) => ' '.repeat(margin.length));
  const lines = text.replace(/^ (?=\S)/, '\n').split('\n');
  const first = lines.findIndex((line) => FENCE.test(line));
  // A fence that comes after code is part of a description.
  if (
    first < 0 ||
    languageOf(
      lines
        .slice(0, first)
        .join('\n')
        .replace(/`[^`\n]*`/g, ''),
    )
  )
    return lines.join('\n');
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
