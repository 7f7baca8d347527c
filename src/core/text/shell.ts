import { ExcerptBuilder, matchAt, type Excerpt } from './excerpt';
import { DOUBLED_QUOTES, readDoubledQuotes, readStringBody } from './strings';

/** A line continuation in bash, cmd or PowerShell, with the stray spaces that copying leaves. */
const CONTINUATION = /[\\^`][ \t]*\r?\n/y;
const PLAIN = /[^\s'"‘’“”\\^`$]+|[^]/y;
const DOUBLE_QUOTED = /[^"\\]+|\\\r?\n|\\["\\$`]|\\/y;
/** An option on the next line, where the continuation mark was lost. */
const NEXT_OPTION = /\r?\n\s*--?[A-Za-z]/y;
const CARET_ESCAPED = /\^\r?\n(?:\r?\n)?|\^[^]|[^^\n]+/y;
const CLOSING_QUOTES: Record<string, RegExp> = {
  // Between two letters it is an apostrophe that was not escaped.
  "'": /(?<!\p{L})'|'(?!\p{L})/gu,
  '‘': /[’'](?=\s*(?:$|\\|-))/gm,
  '“': /[”"](?=\s*(?:$|\\|-))/gm,
};

export interface Command {
  words: Excerpt[];
  end: number;
}

/** Splits the command at `start` into words, as bash or cmd would, expanding nothing. */
export function readCommand(source: Excerpt, start: number): Command {
  if (!/^(?:.*\^\r?\n)*?.* \^"/.test(source.text.slice(start, start + 4000))) return splitWords(source, start);
  const { plain, end } = withoutCarets(source, start);
  return { words: splitWords(plain, 0).words, end };
}

/** Browsers copy for cmd with a caret before each special character, quotes included. */
function withoutCarets(source: Excerpt, start: number): { plain: Excerpt; end: number } {
  const pieces = new ExcerptBuilder();
  let at = start;
  for (let match; (match = matchAt(CARET_ESCAPED, source.text, at)); at += match[0].length) {
    const [piece] = match;
    if (!piece.endsWith('\n')) pieces.add(piece.startsWith('^') ? piece.slice(1) : piece, at);
  }
  return { plain: pieces.within(source), end: at };
}

function splitWords(source: Excerpt, start: number): Command {
  const { text } = source;
  const words: Excerpt[] = [];
  let word: ExcerptBuilder | undefined;
  let at = start;
  while (at < text.length && (text[at] !== '\n' || matchAt(NEXT_OPTION, text, at))) {
    const gap = matchAt(CONTINUATION, text, at)?.[0] ?? (/\s/.test(text[at] ?? '') ? ' ' : '');
    if (gap) {
      if (word) words.push(word.within(source));
      word = undefined;
      at += gap.length;
    } else if (text.startsWith('<<', at) || text.startsWith('"$(', at) || (!word && /[|;&>]/.test(text.charAt(at)))) {
      // The command ends here. A here-document is plain text below it, which the caller goes on to read.
      break;
    } else {
      at = readWordPart(text, at, (word ??= new ExcerptBuilder()));
    }
  }
  if (word) words.push(word.within(source));
  return { words, end: at };
}

function readWordPart(text: string, start: number, word: ExcerptBuilder): number {
  const first = text[start] ?? '';
  if (text.startsWith("$'", start)) return readStringBody(text, start + 2, { quote: "'" }, word).end;
  const closingQuote = CLOSING_QUOTES[first];
  if (closingQuote) {
    const end = matchAt(closingQuote, text, start + 1)?.index ?? text.length;
    word.add(text.slice(start + 1, end), start + 1);
    return end + 1;
  }
  if (matchAt(DOUBLED_QUOTES, text, start)) return readDoubledQuotes(text, start, word);
  if (first === '"') {
    let at = start + 1;
    for (let match; (match = matchAt(DOUBLE_QUOTED, text, at)); at += match[0].length) {
      const [piece] = match;
      if (!piece.startsWith('\\') || piece.length === 1) word.add(piece, at);
      else if (!piece.endsWith('\n')) word.add(piece.slice(1), at);
    }
    return at + 1;
  }
  const from = first === '\\' ? start + 1 : start;
  const piece = matchAt(PLAIN, text, from)?.[0] ?? '';
  word.add(piece, from);
  return from + piece.length;
}
