export type Language = 'OpenAPI' | 'Python' | 'TypeScript';

const SIGNS: [Language, RegExp][] = [
  ['OpenAPI', /(?:^[ \t\ufeff]{0,40}|[{,] ?)["']?(?:openapi|swagger)["']? ?: *["']?\d/m],
  [
    'Python',
    /^[ \t\u00a0\ufeff]*(?:(?:async )?def \w+ ?[([]|class \w+(?:\[[^\]\n]*\])? ?(?:\(|:\s*$))|\.model_json_schema\(/m,
  ],
  [
    'TypeScript',
    /\b(?:z|zod)\s*\.\s*[\w.]+\(|["']zod[/"']|(?:\btool|Tool|\bzod[A-Z]\w+)(?:<[^<>\n]*>)?\(\s*(?:[{("'`]|async\b|[\w.]+[,)])/,
  ],
];

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** The reader that `text` may need. It is a quick guess, made so that the readers load only when there is a use for them. */
export function languageOf(text: string): Language | undefined {
  const language = SIGNS.find(([, sign]) => sign.test(text))?.[0];
  // A description in JSON may quote code.
  return language && language !== 'OpenAPI' && isJson(text) ? undefined : language;
}
