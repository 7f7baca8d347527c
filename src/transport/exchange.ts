import { utf8Decoder, type Framing } from '../core/formats/framing/framing';
import { LimitError, MAX_RESPONSE_LENGTH } from '../core/limits';
import type { Exchange } from '../core/loop/steps';

export interface ExchangeOptions {
  /** The Stop button. */
  signal: AbortSignal;
  /** How long the server may stay silent, before its response and within it. */
  timeoutMs: number;
  /** How the format's streams are laid out. */
  framing: Framing;
  onText: (chunk: string) => void;
  /** Says why `fetch` failed, which the browser does not. */
  explain: () => Promise<string>;
}

/** Makes one request and reads its response as it arrives. It never rejects: a failure is part of the exchange. */
export async function exchange(
  request: (signal: AbortSignal) => Promise<Response>,
  { signal, timeoutMs, framing, onText, explain }: ExchangeOptions,
): Promise<Exchange> {
  const started = performance.now();
  const elapsed = (): number => Math.round(performance.now() - started);
  const silence = new AbortController();
  const stop = AbortSignal.any([signal, silence.signal]);
  let timer: ReturnType<typeof setTimeout> | undefined;
  const restartTimer = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => silence.abort(), timeoutMs);
  };
  const result: Exchange = { status: 0, text: '' };

  async function read(response: Response): Promise<void> {
    result.status = response.status;
    result.retryAfter = response.headers.get('retry-after') ?? undefined;
    const isStream = response.headers.get('content-type')?.includes(framing.contentType) === true;
    const reader = response.body?.getReader();
    const decode = isStream ? framing.decoder() : utf8Decoder();
    // A response made in the page does not heed the signal.
    stop.addEventListener('abort', () => void reader?.cancel().catch(() => undefined));
    for (let next = await reader?.read(); next && !next.done; next = await reader?.read()) {
      restartTimer();
      if (isStream) result.firstEventMs ??= elapsed();
      const chunk = decode(next.value);
      result.text += chunk;
      if (result.text.length > MAX_RESPONSE_LENGTH)
        throw new LimitError('The response is over 20 MB, which is the limit.');
      onText(chunk);
    }
    stop.throwIfAborted();
  }

  async function whyItFailed(error: unknown): Promise<string> {
    if (signal.aborted) return 'You stopped this request. Nothing from it was run.';
    if (silence.signal.aborted)
      return `The server sent nothing for ${timeoutMs / 1000} s, so the request was stopped. Retry, or raise the time-out.`;
    if (error instanceof LimitError) return error.message;
    return result.status === 0
      ? explain()
      : 'The connection dropped in the middle of the reply. An unfinished call is never run. Send the request again.';
  }

  restartTimer();
  try {
    const response = await request(stop);
    if (response.type === 'opaqueredirect')
      result.failure =
        'The server answered with a redirect. It was not followed, to keep your key safe. Enter the final address as the base URL.';
    else await read(response);
  } catch (error) {
    clearTimeout(timer);
    result.failure = await whyItFailed(error);
    silence.abort();
  }
  clearTimeout(timer);
  return { ...result, ms: elapsed() };
}
