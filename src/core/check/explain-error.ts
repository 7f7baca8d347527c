import type { CauseId } from '../model/cause';
import type { Problem, ProviderError } from '../model/problem';
import { clip } from '../words';
import { causeOf, isOnlyParser } from './causes/classify';
import { CAUSES, type Blame, type Cause } from './causes/table';

export interface Explanation extends Cause {
  causeId: CauseId;
  /** Who is at fault, and whether a retry can help. */
  outlook: string;
  /** For those who use a finished agent, and cannot edit its requests. */
  wayOut?: string;
}

const AT_FAULT: Record<Blame, string> = {
  tools: 'The fault is in the tools.',
  history: 'The fault is in the history, so every later turn will fail too until it is corrected.',
  request: 'The fault is in the request.',
  model: "The fault is the model's.",
  server: "The fault is the server's.",
  client: 'The fault is in the client or its connection.',
  account: 'The cause is in the account.',
  unknown: '',
};

const WAYS_OUT: Partial<Record<Blame, string>> = {
  history: 'Go back to a point before that turn, or start a new conversation. If it happens again, update the agent.',
  tools: 'Turn off MCP servers or plugins one at a time until the error stops, then update or report that one.',
  request: "Choose another model or provider in the agent's settings, or update the agent.",
  model: 'Ask the agent to try again in smaller steps, or choose a stronger model.',
};

const PARSER_DOUBT =
  ' This is the likely cause: a JSON parser does not say whose text it was reading. Paste the request or the reply to be sure.';

export function explainError(error: ProviderError): Explanation {
  const causeId = causeOf(error);
  const cause = CAUSES[causeId];
  const retry = cause.retry ? 'A retry may help.' : 'A retry will not help.';
  return {
    ...cause,
    causeId,
    what: cause.what + (isOnlyParser(error.message) ? PARSER_DOUBT : ''),
    outlook: causeId === 'unexplained' ? '' : `${AT_FAULT[cause.blame]} ${retry}`,
    wayOut: WAYS_OUT[cause.blame],
  };
}

/** What went wrong, who is at fault, whether a retry can help, and what to do. */
export const inSentences = ({ what, outlook, remedy }: Explanation): string =>
  [what, outlook, remedy].filter(Boolean).join(' ');

export function errorProblem(error: ProviderError, explanation = explainError(error)): Problem {
  const kind = [error.type, error.code].find((name = '') => name.includes('_') && name !== 'invalid_request_error');
  const said = clip([kind, error.message].filter(Boolean).join(': '), 1500);
  return {
    id: 'server-error',
    cause: explanation.causeId,
    severity: 'error',
    message: `${inSentences(explanation)} The error says: “${said}”`,
  };
}
