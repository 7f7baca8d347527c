import { causeOf } from './classify';
import * as says from './vocabulary';
import { all, any, plainWords } from './words';

// Tells an error with nothing around it from a sentence that only uses the same words.

/** People say "I", ask questions and write Markdown. Models say "let me". Servers do none of that. */
const CONVERSATIONAL =
  /(?<![\w'"`.-])(?:I|[Mm]y|[Ll]et me|[Ll]et's|[Tt]hanks|[Hh]ello|[Hh]i|[Hh]ere is|[Hh]ere's|[Ww]e should|[Tt]his (?:guide|page|article))(?=[ ,'’!])|(?<![Dd]id you mean.{1,80})\w\?(?:\s|$)|\*\*\w[^*]*\*\*|\w\]\((?:http|#)/;
const CODE =
  /^(?:import|from \S+ import|def|class|const|let|function|return|if|except|catch|export)\b.*(?:[({;]|:$| = )|^(?:\/\/|#)/;
/** The start of a printed value, whose keys are not a complaint. */
const VALUE = /^(?:\{|\[\s*(?:[{"']|$)|[\w.]+\(\w+=|[\w.]+ ?(?:= |\{$)|- \w+:)/;
const IDENTIFIER = /\w_\w|[a-z][A-Z]|[a-z]\.[a-z\d]|\[\d*\]|[`{<$]|(?<!\w)['"]\w/;
const QUOTED_JSON = /\{\s*["'].*/;
const END_OF_SENTENCE = /(?<=[a-z`')][.!])\s+(?=[A-Z])/;

const hasJargon = any(
  says.reasoning,
  says.keyword,
  says.outputFormat,
  says.brokenJson,
  says.toolName,
  /json|api|prompt|tokens?|models?|schemas?|parameters?|params|arguments?|requests?|messages?|roles?|assistant|signature/,
  /tools|(?:tool|function) (?:call\w*|use|results?|names?|declarations?|definitions?|choice)|name of the function|media type|(?:unknown|such) tool|^tool|agent/,
  /endpoints?|bytes|instructions|input|output|response|content|reasoning|thinking|grammar|template|mapping|properties|fields?/,
  /context|max length|pars(?:e|er|ing)|validation|stream(?:ing)?|unsupported|not supported|(?:line|row) \d+ column/,
  /^(?:rate limit|overloaded|unauthorized|connection|internal server error)/,
);
const complains = any(
  says.wrong,
  says.unparsed,
  says.brokenJson,
  says.empty,
  says.repeated,
  says.tooLarge,
  says.together,
  /no|not|null|expects|but|only|reached|cannot|must|unable|unexpected|please|should|errors?|exception|fail\w*|truncated|incomplete|limit\w*/,
  /insufficient|overloaded|unauthorized|timed out|exhausted|more \w+ \w+ than|denied|too \w+/,
);

export const isAboutAnApi = any(
  /request|provider|upstream|api|parameters?|params|arguments?|payload|input|messages|llm|mcp|tool (?:calls?|use)/,
);

/** One short sentence that says an API refused something, and not what. */
export const complainsVaguely = all(
  isAboutAnApi,
  any(says.invalid, says.refused, /error|failed|rejected|[错有] 误/),
  /^(?:\S+ ){1,15}\S+$/,
);

/** A validator may quote the user's own words as the value that it refused. */
export const isConversational = (line: string): boolean => CONVERSATIONAL.test(line.replace(/, value: .*/, ''));

export const isCode = (line: string): boolean => CODE.test(line);

/** An error is technical, complains in its first sentence, and has named its cause by the second. */
export function readsLikeError(text: string): boolean {
  if (VALUE.test(text)) return false;
  const [first = '', second = ''] = text.split(END_OF_SENTENCE, 2);
  const isTechnical = IDENTIFIER.test(text) || hasJargon(plainWords(text));
  return (
    isTechnical &&
    complains(plainWords(first.replace(QUOTED_JSON, ''))) &&
    causeOf({ message: `${first} ${second}` }) !== 'unexplained'
  );
}
