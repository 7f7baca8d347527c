import { errorProblem, explainError, inSentences } from '../check/explain-error';
import { readError } from '../formats/common/read-error';
import type { HttpRequest, WireFormat } from '../formats/wire-format';
import { compactJson } from '../json/print';
import type { Json } from '../json/value';
import { partsOfType } from '../model/conversation';
import type { ProviderError } from '../model/problem';
import type { Reply } from '../model/reply';
import { clip } from '../words';
import { ReplyReader } from './reply-reader';
import type { Exchange, MockMove, Ports, ReplyStep, RequestStep, SendOptions, StepRecord } from './steps';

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
      message:
        'The stream closed before its last event. An unfinished call is never run. Discard it and send the request again.',
      retry: true,
    };
  }
  if (reply) return undefined;
  const error = readError(body);
  if (error) return explained({ ...error, status: status < 400 ? error.status : status });
  if (/^\s*</.test(text)) {
    return {
      message: `${status}: the server sent an HTML page, not JSON. A proxy answered, or the base URL is wrong.`,
      retry: status >= 500 || status === 429,
    };
  }
  if (status >= 400) return explained({ message: `${status} ${clip(text.trim(), 300)}`.trim(), status }, true);
  return { message: `The response is not a reply in this format.${live ? ' Check the base URL.' : ''}`, retry: false };
}

/** The mock's stream is not saved, because its fragments could hide a secret. One that was stopped is cut again. */
async function receive(
  request: HttpRequest,
  given: StepRecord,
  ports: Ports,
  onText: SendOptions['onText'],
): Promise<Exchange> {
  const { text, cutAt, failure, move, retried = [] } = given;
  const send = (take: SendOptions['onText']): Promise<Exchange> =>
    ports.send(
      { path: request.path, text: compactJson(request.body) },
      { attempt: retried.length, move, onText: take },
    );
  if (text === undefined && cutAt === undefined) return send(onText);
  const whole = text ?? (await send(() => undefined)).text;
  const { status = 200, ms, firstEventMs, retryAfter, live } = given;
  const exchange = { status, text: whole.slice(0, cutAt), ms, firstEventMs, retryAfter, live, failure };
  onText(exchange.text);
  return exchange;
}

/** An answer's text is left out of its move: it quotes results in words, where a secret could not be found. */
function moveOf(reply: Reply | undefined): MockMove | undefined {
  if (reply?.stop !== 'calls' && reply?.stop !== 'done') return undefined;
  return { calls: partsOfType(reply.parts, 'call').map(({ name, argsText }) => ({ name, argsText })) };
}

/** A live or edited reply is kept whole. Of the mock's, only what it takes to make the same reply again. */
function recordOf(given: StepRecord, exchange: Exchange, reply: Reply | undefined): StepRecord {
  const { status, text, failure, live } = exchange;
  if (live === true || given.edited === true) return { ...given, ...exchange };
  const { retried, move } = given;
  if (failure) return { retried, move, status, failure, cutAt: text.length };
  return { retried, move: move ?? moveOf(reply), status: status >= 400 ? status : undefined };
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
  const exchange = await receive(request, given, ports, (chunk) => {
    reader.feed(chunk);
    if (events.length > 0) ports.onEvents?.(events);
  });
  const raw = reader.finish();
  const { fold } = reader;
  const adopted = exchange.status < 300 && raw !== undefined && !fold ? format.reply.adopt(raw)?.body : undefined;
  const reply = fold?.reply() ?? (adopted && format.reply.read(adopted));
  const body = adopted ?? raw;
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
    record: recordOf(given, exchange, reply),
  };
}
