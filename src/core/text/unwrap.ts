import { ExcerptBuilder, wholeText, type Excerpt } from './excerpt';

const NARROWEST_TERMINAL = 20;
const WIDEST_TERMINAL = 400;

/** The text with its full-width lines joined to the next, as they were before a terminal broke them. */
export function withoutHardWraps(text: string): Excerpt | undefined {
  const lines = text.split('\n');
  const widthOf = (line: string): number => line.length - Number(line.endsWith('\r'));
  const width = lines.reduce((widest, line) => Math.max(widest, widthOf(line)), 0);
  if (lines.length < 2 || width < NARROWEST_TERMINAL || width > WIDEST_TERMINAL) return undefined;
  const pieces = new ExcerptBuilder();
  let offset = 0;
  for (const line of lines) {
    pieces.add(widthOf(line) === width ? line.slice(0, width) : `${line}\n`, offset);
    offset += line.length + 1;
  }
  return pieces.within(wholeText(text));
}
