import type { CauseId } from '../../model/cause';
import type { ProviderError } from '../../model/problem';
import { SIGNS } from './signs';
import { brokenJson } from './vocabulary';
import { plainWords } from './words';

const MAX_MESSAGE_LENGTH = 2000;

/** Gateways choose these by the status or by a guess, so they count only when the message itself says nothing. */
const LABELS =
  /\b(?!InputValidation)\w{1,60}(?:Error|Exception)\b|\b(?:Bad Request|Too Many Requests|INVALID_ARGUMENT|invalid[_ ]request[_ ]error)\b/g;

const BY_STATUS: Record<number, CauseId> = {
  401: 'key-refused',
  402: 'quota-spent',
  403: 'permission-denied',
  404: 'address-not-found',
  405: 'address-not-found',
  408: 'connection-failed',
  413: 'context-too-long',
  429: 'rate-limited',
};
const SERVER_FAILED =
  /\b(?:server|api|timeout)_error\b|Internal ?Server|Service ?Unavailable|Bad Gateway|Gateway Time/i;

/** Whether the message is a JSON parser's own, which does not say whose text it was reading. */
export function isOnlyParser(message: string): boolean {
  const words = plainWords(message.slice(0, MAX_MESSAGE_LENGTH));
  return brokenJson(words) && !/\b(?:tool|function|model|messages|body|payload|doctype|html)\b/.test(words);
}

/**
 * A server that refuses a request in its parser's words has not run the model yet, so the text was an earlier call.
 * Python servers pass these words on bare, where a client would print the name of the exception too.
 */
const isServersParser = ({ message, status }: ProviderError): boolean =>
  isOnlyParser(message) && (status === 400 || /^Expecting '.' delimiter/.test(message));

function causeInWords(text: string, status = 0): CauseId | undefined {
  const words = plainWords(text);
  const cause = SIGNS.find(([, sign]) => sign(words))?.[0];
  // With a 403 the server knows the key.
  if (cause === 'key-refused' && status === 403 && !/invalid|incorrect|not valid|expired/.test(words)) return undefined;
  return cause;
}

/** Judges by the message, then by the names that came with it, and only then by the status. */
export function causeOf(error: ProviderError): CauseId {
  if (isServersParser(error)) return 'history-arguments-invalid';
  const { message, status, type = '', code = '', param = '' } = error;
  const said = message.slice(0, MAX_MESSAGE_LENGTH);
  const labelled = `${said} ${code} ${type.replace('invalid_request_error', '')}`;
  const hasFailed = status === undefined ? SERVER_FAILED.test(labelled) : status >= 500;
  return (
    causeInWords(`${said.includes(param) ? '' : param} ${said.replace(LABELS, ' ')}`, status) ??
    causeInWords(labelled, status) ??
    BY_STATUS[status ?? 0] ??
    (hasFailed ? 'server-failed' : 'unexplained')
  );
}
