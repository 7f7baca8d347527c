import { endOfLine, matchAt } from '../core/text/excerpt';
import { replaced, type Reading } from './reading';
import { looksRandom } from './values';

const NARROWEST_TERMINAL = 20;
const WIDEST_TERMINAL = 400;
const USUAL_TERMINAL = 80;

/** With the frame, the quote marks or the hanging indent that the next line may start with. */
const LINE_BREAK = /(?<=[^\s,{[])(?: {0,200}│|\\| )?\r?\n(?:[│>] {0,40}| {2,80})?/g;
const TOKEN = /[\w+/=.~-]{1,400}/y;
const CLOSING_QUOTE = /[\\^]{0,7}["'](?![\w$])/y;
/** A word, an assignment, a flag or a date. */
const STARTS_A_LINE =
  /(?:[A-Za-z]?[a-z]{2,20}|[A-Z]{3,20})(?:[-_.][A-Za-z]{2,20}){0,8}(?:[\s=:(]|$)|[\w-]{1,30}(?:: | =)|--?[A-Za-z-]+ |\d{2,4}[-:]\d\d[-:]/y;
const STARTS_A_SETTING = /[A-Z][A-Z_\d]{1,60}=[^\s=]/y;
const ENDS_IN_A_VALUE = /[\w+/=-]{16}$|\d[\w+/=-]*$/;

function lineWidth(text: string, start: number): number {
  const end = endOfLine(text, start);
  return end - start - Number(text[end - 1] === '\r');
}

/** The width of the widest line, if a terminal can have it, and where each line of that width ends. */
function fullLines(text: string): { width: number; ends: number[] } {
  let widest = { width: NARROWEST_TERMINAL, ends: [] as number[] };
  for (let start = 0; start < text.length; start = endOfLine(text, start) + 1) {
    const width = lineWidth(text, start);
    if (width > WIDEST_TERMINAL) return { width: 0, ends: [] };
    if (width > widest.width) widest = { width, ends: [] };
    if (width === widest.width) widest.ends.push(start + width);
  }
  return widest;
}

/** Whether a terminal seems to have broken the lines. They can be joined again only while they keep their width. */
export function isHardWrapped(text: string): boolean {
  const { width, ends } = fullLines(text);
  const isCut = (end: number): boolean => /^[^},;]\r?\n(?![A-Z_]+=)[^\r\n]/.test(text.slice(end - 1, end + 60));
  return (ends.length > 1 || width === USUAL_TERMINAL) && ends.some(isCut);
}

const hasOpenQuote = (line: string): boolean => (line.match(/(?<!\\)"/g)?.length ?? 0) % 2 === 1;

/** Whether the text at `next` reads as the rest of a value, even with no sign of a terminal. */
function continuesValue(text: string, next: number): boolean {
  const rest = matchAt(TOKEN, text, next)?.[0];
  if (rest === undefined || /=\w/.test(rest)) return false;
  const isJumbled = looksRandom(rest) || /[a-z]\d+[A-Za-z]|[a-z][A-Z]{2}/.test(rest);
  const end = next + rest.length;
  return matchAt(CLOSING_QUOTE, text, end) !== null || (isJumbled && !/^[:(]|^ =/.test(text.slice(end, end + 2)));
}

/** Takes out each line break that seems to cut through a value, or through the name before it. */
export function withoutWraps(outer: Reading): Reading {
  const { text } = outer;
  const widest = fullLines(text);
  const isWidthShared = widest.ends.length > 1 || widest.width === USUAL_TERMINAL;
  return replaced(outer, LINE_BREAK, ({ 0: lineBreak, index }) => {
    const next = index + lineBreak.length;
    if (matchAt(STARTS_A_SETTING, text, next)) return undefined;
    const lineStart = text.lastIndexOf('\n', index - 1) + 1;
    const width = lineWidth(text, lineStart);
    const isWidest = width === widest.width;
    const fillsBlock = width >= USUAL_TERMINAL / 2 && width === lineWidth(text, endOfLine(text, index) + 1);
    const tail = text.slice(Math.max(lineStart, index - 16), index);
    // After a value the line may really end, so a join takes more evidence there.
    const isCut = ENDS_IN_A_VALUE.test(tail)
      ? (isWidest && hasOpenQuote(text.slice(lineStart, index))) ||
        ((fillsBlock || (isWidest && isWidthShared)) && !matchAt(STARTS_A_LINE, text, next))
      : fillsBlock || isWidest;
    if (isCut) return /^[ \\](?![ │])/.test(lineBreak) ? lineBreak.charAt(0) : '';
    return /[\w+/=-]$/.test(tail) && !/^ \r?\n/.test(lineBreak) && continuesValue(text, next) ? '' : undefined;
  });
}
