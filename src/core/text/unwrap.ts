import { ExcerptBuilder, wholeText, type Excerpt } from './excerpt';

// Wrappings that cut through a value, so that they cannot be passed over like the text around it.

const NARROWEST_TERMINAL = 20;
const WIDEST_TERMINAL = 400;

const ENTITIES: Record<string, string> = { quot: '"', apos: "'", amp: '&', lt: '<', gt: '>', nbsp: ' ' };
const ENTITY = /&(?:(quot|apos|amp|lt|gt|nbsp)|#(\d{1,5}|x[\da-f]{1,4}));/gi;
/** The line that closes a printed value holds nothing else, so whatever comes before its bracket is the prefix. */
const CLOSING_LINE = /^([^\n{}"']{0,200}[^\s{}"'])[ \t]*\}[,;]?\r?$/m;

function replaced(text: string, pattern: RegExp, by: (match: RegExpExecArray) => string = () => ''): Excerpt {
  const pieces = new ExcerptBuilder();
  let copied = 0;
  for (const match of text.matchAll(pattern)) {
    pieces.add(text.slice(copied, match.index) + by(match), copied);
    copied = match.index + match[0].length;
  }
  pieces.add(text.slice(copied), copied);
  return pieces.within(wholeText(text));
}

const withoutChunkSizes = (text: string): Excerpt | false =>
  /^transfer-encoding: *chunked/im.test(text.slice(0, 20_000)) && replaced(text, /\r?\n[\da-f]{1,6}\r?\n/gi);

const withoutEntities = (text: string): Excerpt | false =>
  /&(?:quot|#34|#39|#x2[27]);/.test(text) &&
  replaced(text, ENTITY, ([, name = '', number]) => ENTITIES[name] ?? String.fromCharCode(Number(`0${number ?? ''}`)));

const withoutBackticks = (text: string): Excerpt | false =>
  text.includes('{`"') && replaced(text, /`(["$`])/g, ([, character = '']) => character);

function withoutPrefixes(text: string): Excerpt | false {
  const prefix = CLOSING_LINE.exec(text)?.[1];
  if (prefix === undefined) return false;
  // Times and line numbers differ from line to line, and so does their padding.
  const pattern = prefix
    .trim()
    .replace(/[$()*+.?[\\\]^|]/g, '\\$&')
    .replace(/\d+/g, '\\d{1,20}')
    .replace(/\s+/g, '[ \\t]{1,40}');
  return replaced(text, new RegExp(`^[ \\t]{0,40}${pattern}`, 'gm'));
}

/** Joins each full-width line to the next, as they were before a terminal broke them. */
function withoutHardWraps(text: string): Excerpt | false {
  const lines = text.trimEnd().split(/\r?\n/);
  const width = lines.reduce((widest, { length }) => Math.max(widest, length), 0);
  if (lines.length < 2 || width < NARROWEST_TERMINAL || width > WIDEST_TERMINAL) return false;
  const indent = lines.slice(1).reduce((least, line) => Math.min(least, line.search(/[^ ]|$/)), width);
  const hanging = indent > 1 ? indent : 0;
  // Indented lines are more often wrapped between words, where only one happens to be the widest.
  if (hanging > 0 && lines.filter(({ length }) => length === width).length < 2) return false;
  return replaced(text, new RegExp(`\\r?\\n(?<=[^\\r\\n]{${width}}\\r?\\n) {${hanging}}`, 'g'));
}

/** Each gives the text with one wrapping taken off, or `false` if there is no sign of it. */
export const UNWRAPPERS: readonly (readonly [form: string, unwrap: (text: string) => Excerpt | false])[] = [
  ['HTTP chunks', withoutChunkSizes],
  ['HTML escapes', withoutEntities],
  ['a PowerShell string', withoutBackticks],
  ['lines with a prefix', withoutPrefixes],
  ['lines wrapped by a terminal', withoutHardWraps],
];
