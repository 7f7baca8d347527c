import type { CauseId } from '../../model/cause';

/** Whether a message, as `plainWords` gives it, says something. */
export type Sign = (words: string) => boolean;

export type Signs = [CauseId, Sign][];

/** Any of these phrases, as whole words. */
export function phrase(...patterns: RegExp[]): Sign {
  const whole = new RegExp(`(?<![\\w$])(?:${patterns.map(({ source }) => source).join('|')})(?!\\w)`);
  return (words) => whole.test(words);
}

type Term = Sign | RegExp;

const signOf = (term: Term): Sign => (term instanceof RegExp ? phrase(term) : term);

export function all(...terms: Term[]): Sign {
  const signs = terms.map(signOf);
  return (words) => signs.every((sign) => sign(words));
}

export function any(...terms: Term[]): Sign {
  const signs = terms.map(signOf);
  return (words) => signs.some((sign) => sign(words));
}

export function not(...terms: Term[]): Sign {
  const sign = any(...terms);
  return (words) => !sign(words);
}

/** Links, and the user's own names and values. A tool called `get_image` must not make an error about images. */
const NOT_THE_COMPLAINT = [
  /https?:\/\/\S+/g,
  /(?<=\b(?:schema for (?:function|tool|response_format)|unavailable tool|call tool|for tool|Missing|[Vv]alue(?= '[^']*' at))) ['"`][\w.:-]+['"`](?= at|[:.,]| which|$)/g,
  /(?<=\b(?:arguments|input|parameters) for tool) [\w.-]+/g,
  /(?<=\b(?:[Tt]ool|[Ff]unction) ['"`]?)(?!tool_|function_|input_schema)[a-z]+(?:_[a-z\d]+)+/g,
  /(?<=did not match schema:).*/g,
  /\bfor 'role:\w+' the following must be satisfied|\bdid you mean [^?]{1,80}\?/gi,
  /(?<=\bdefault_api):[\w.-]+/g,
  /(?<=\bproperties(?:\.|\[|', '))[\w-]+/g,
  /\b(?:Available tools|Value|Text|JSON|raw|input_value|['"]input['"])[:=] ?(?:['"]?[{[].*|(?<=tools: ).*)/g,
  /\b(?:Received Model Group|Available Model Group).*/g,
];

/** One spelling for `tool_use_id`, `toolUseId` and "tool use id", without punctuation or the indexes of paths. */
export function plainWords(message: string): string {
  return NOT_THE_COMPLAINT.reduce((text, pattern) => text.replace(pattern, ' '), message.replace(/\\[nt]|\s+/g, ' '))
    .replace(/\[\d+\]|(?<=[a-z])[./]\d+\b/g, ' ')
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .toLowerCase()
    .replace(/\bcan(?:['’]t| not)/g, 'cannot')
    .replace(/n['’]t\b/g, ' not')
    .replace(/[^\p{L}\d$]+|(?=\p{sc=Han})/gu, ' ')
    .trim();
}
