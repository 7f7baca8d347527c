import { errorProblem, explainError, inSentences } from '../check/explain-error';
import { readError } from '../formats/common/read-error';
import type { WireFormat } from '../formats/wire-format';
import { compactJson } from '../json/print';
import type { Json } from '../json/value';
import type { ProviderError } from '../model/problem';
import type { Reply } from '../model/reply';
import { clip } from '../words';
import { ReplyReader } from './reply-reader';
import type { Exchange, Ports, ReplyStep, RequestStep, StepRecord } from './steps';

/** The error's own words are quoted only where the lane does not show them already. */
function explained(error: ProviderError, isQuoted = false): ReplyStep['failure'] {
  const explanation = explainError(error);
  return {
    message: isQuoted ? errorProblem(error, explanation).message : inSentences(explanation),
    retry: explanation.retry,
  };
}

function failureOf(
  { status, text, failure, live }: Exchange,
  body: Json | undefined,
  reply: Reply | undefined,
  streamed: boolean,
): ReplyStep['failure'] {
  if (reply?.error) return explained(reply.error, true);
  if (failure) return { message: failure, retry: true };
  if (streamed && reply?.stop === 'pending') {
    return {
      message: 'The stream closed before its last event. An unfinished call never runs: discard it and retry.',
      retry: true,
    };
  }
  if (reply) return undefined;
  const error = readError(body);
  if (error) return explained({ ...error, status: status < 400 ? error.status : status });
  if (/^\s*</.test(text)) {
    return {
      message: `${status}: an HTML page came, not JSON. A proxy answered, or the base URL is wrong.`,
      retry: status >= 500 || status === 429,
    };
  }
  if (status >= 400) return explained({ message: `${status} ${clip(text.trim(), 300)}`.trim(), status }, true);
  return { message: `The response is not a reply in this format.${live ? ' Check the base URL.' : ''}`, retry: false };
}

/** Sends a request, or replays what was recorded, and reads the response with the one decoder. */
export async function send(
  format: WireFormat,
  { round, request }: Pick<RequestStep, 'round' | 'request'>,
  ports: Ports,
  given: StepRecord = {},
): Promise<ReplyStep> {
  const events: string[] = [];
  const reader = new ReplyReader(format, (event) => events.push(event));
  let exchange: Exchange;
  if (given.text === undefined) {
    exchange = await ports.send(
      { path: request.path, text: compactJson(request.body) },
      given.retried?.length ?? 0,
      (chunk) => {
        reader.feed(chunk);
        if (events.length > 0) ports.onEvents?.(events);
      },
    );
  } else {
    exchange = { status: 200, ...given, text: given.text };
    reader.feed(given.text);
  }
  const raw = reader.finish();
  const { fold } = reader;
  const adopted = exchange.status < 300 && raw !== undefined && !fold ? format.reply.adopt(raw)?.body : undefined;
  const reply = fold?.reply() ?? (adopted && format.reply.read(adopted));
  const body = adopted ?? raw;
  // The mock can give its reply again, so of that only a failing status is kept, which lessons look for.
  const isKept = exchange.live === true || given.edited === true;
  const status = exchange.status >= 400 ? exchange.status : undefined;
  return {
    kind: 'reply',
    round,
    request,
    exchange,
    body,
    events: fold && events,
    reply,
    failure: failureOf(exchange, body, reply, fold !== undefined),
    streamProblems: fold?.streamProblems ?? [],
    record: isKept
      ? { ...given, ...exchange }
      : (given.retried ?? status)
        ? { retried: given.retried, status }
        : undefined,
  };
}
