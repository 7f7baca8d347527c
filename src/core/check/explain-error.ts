import { DEFAULT_FORMATS } from '../formats';
import { RULES, rulesById } from '../formats/all-rules';
import type { Rule } from '../formats/rules/rule';
import type { WireFormat } from '../formats/wire-format';
import type { Problem, ProviderError } from '../model/problem';
import { clip } from '../words';

export interface Explanation {
  id: string;
  cause: string;
  remedy: string;
  /** Whether sending the same request again may help. */
  retry: boolean;
  source?: string;
  /** The formats that have the rule, where it is one of theirs. */
  formats: WireFormat[];
}

const MIN_SHARE_OF_WORDING = 0.6;
const MAX_MESSAGE_LENGTH = 4000;

/** Terminals, Markdown and escaping all tamper with quotes and white space. */
const normalised = (text: string): string => text.toLowerCase().replace(/[\s'"`\\‘’“”]+/g, '');

/** How many characters of the rule's wording the message has, or 0 if too few to be it. */
function resemblance({ wording, alias }: Rule, message: string, plain: string): number {
  if (alias?.test(message)) return MAX_MESSAGE_LENGTH;
  const fixed = (wording ?? '').split(/<\w+>|(?<=\.) /).map(normalised);
  const found = fixed.filter((piece) => plain.includes(piece)).join('').length;
  // A rule with an alias has said which other wordings it takes.
  return found >= fixed.join('').length * (alias ? 1 : MIN_SHARE_OF_WORDING) ? found : 0;
}

/** Errors that no rule foresees, most specific first. Each is looked for in the status, type, code and message. */
const CAUSES: [id: string, sign: RegExp, retry: boolean, cause: string, remedy: string][] = [
  [
    'reasoning-content',
    /reasoning_content.* must be passed back/i,
    false,
    'This server wants its reasoning back on turns with calls.',
    'Append the assistant message whole, with `reasoning_content`.',
  ],
  [
    'thought-signature',
    /thought_signature/i,
    false,
    'Gemini wants the signature that came with each call.',
    'Append the assistant message whole, with `extra_content`.',
  ],
  [
    'id-shape',
    /must be a-z, A-Z, 0-9, with a length of 9/,
    false,
    'Mistral takes only ids of nine letters and digits.',
    'Replace ids from other providers, in the call and in its result alike.',
  ],
  [
    'generation-failed',
    /tool_use_failed|failed_generation/,
    true,
    "The server checked the model's own call and found it wrong. The request is not at fault.",
    'Retry. If it recurs, simplify the schema or use a stronger model.',
  ],
  [
    'tool-parser',
    /enable-auto-tool-choice|tools param requires --jinja/,
    false,
    'The server was started without tool calling.',
    'Restart it with the flag that the message names, and a tool-call parser for this model.',
  ],
  [
    'no-message',
    /at least one message/i,
    false,
    'The conversation is empty. A blank message is left out, since it would be refused too.',
    'Write a message.',
  ],
  [
    'field-missing',
    /Missing required parameter|: Field required/,
    false,
    'A field that the API requires is missing.',
    'Add the field that the message names.',
  ],
  [
    'context-length',
    /context.(?:length|window)|prompt (?:is )?too long|messages is too long|token limit|request_too_large|^413/i,
    false,
    'The request is larger than the model takes.',
    'Trim the history by whole exchanges, shorten tool results, or send fewer tools.',
  ],
  [
    'quota',
    /insufficient.quota|exceeded your current quota|credit.balance|(?:spend|usage).(?:limit|cap)|billing_error|^402/i,
    false,
    'The account is out of credit or over its spending limit.',
    'Add credit or raise the limit.',
  ],
  [
    'rate-limit',
    /^429|rate.?limit|slow_down/i,
    true,
    'Too many requests or tokens in a short time.',
    'Wait for `retry-after` if it is given, else back off, and send the same request again.',
  ],
  [
    'key',
    /^401|api.?key|authenticat|unauthorized/i,
    false,
    'The key is missing, wrong, or for another server.',
    'Check the key, and that it belongs to this base URL.',
  ],
  [
    'permission',
    /^403|permission_error/,
    false,
    'The key may not use this model, or not from this region.',
    "Check the key's project and permissions.",
  ],
  [
    'model',
    /model_not_found|not_found_error|model .* (?:does not exist|not found)/i,
    false,
    'The server has no such model, or the key cannot use it.',
    "Take a name from the server's list of models.",
  ],
  [
    'not-found',
    /^40[45]/,
    false,
    'There is nothing at this address.',
    'Check the base URL. The server may not speak this format.',
  ],
  [
    'server',
    /^(?:5\d\d|40[89])|overloaded|server_error|api_error|timeout_error|timed out/i,
    true,
    'The fault is on the server, which is overloaded or failed.',
    'Discard any partial reply, back off, and send the same request again.',
  ],
  [
    'connection',
    /API(?:Connection|Timeout)\w*Error/,
    true,
    'No response came: the server could not be reached, or took too long.',
    'Check the base URL, the network and any proxy.',
  ],
  [
    'setting',
    /unsupported.(?:value|parameter)|not supported|does not support|unknown parameter/i,
    false,
    'This model or API does not take one of the settings.',
    'Remove or change the setting that the message names.',
  ],
];

export function explainError({ message, status, type, code }: ProviderError): Explanation {
  const text = message.slice(0, MAX_MESSAGE_LENGTH).replace(/\s+/g, ' ');
  const plain = normalised(text);
  let best: { rule: Rule; score: number } | undefined;
  for (const rule of RULES) {
    const score = resemblance(rule, text, plain);
    if (score > (best?.score ?? 0)) best = { rule, score };
  }
  if (best) {
    const { rule } = best;
    const formats = DEFAULT_FORMATS.filter(({ id }) => rulesById[id]?.includes(rule));
    return { id: rule.id, cause: rule.says, remedy: rule.remedy, retry: false, source: rule.source, formats };
  }
  const signs = [status, type, code, text].join(' ');
  const [id, , retry, cause, remedy] = CAUSES.find(([, sign]) => sign.test(signs)) ?? [
    'unknown',
    undefined,
    false,
    'This is not an error that Toolwire knows.',
    'Decode it with its request to have every rule checked.',
  ];
  return { id, cause, remedy, retry, formats: [] };
}

export const retryAdvice = ({ retry }: Explanation): string => (retry ? 'A retry may help.' : 'A retry will not help.');

export function errorProblem(error: ProviderError, explanation: Explanation, lead = 'The server said'): Problem {
  const { id, cause, remedy, source } = explanation;
  const kind = [error.type, error.code].find((name = '') => name.includes('_') && name !== 'invalid_request_error');
  const said = clip([kind, error.message].filter(Boolean).join(': '), 1500);
  return {
    id,
    severity: 'error',
    message: `${lead} “${said}”${said.endsWith('.') ? '' : '.'} ${cause} ${remedy} ${retryAdvice(explanation)}`,
    source,
  };
}
