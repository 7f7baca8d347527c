import { delay, http, HttpResponse, type HttpHandler } from 'msw';
import { FORMATS } from '../core/formats';
import type { MockRequest, MockResponse } from './respond';

/** The header in which the official SDKs count their retries. */
export const ATTEMPT_HEADER = 'x-stainless-retry-count';
/** Marks a response as the mock's, so that one that slipped past to the web server can be told apart. */
export const MOCK_HEADER = 'x-toolwire-mock';

/** A stream takes about this long however many events it has, slow enough to watch. */
const STREAM_MS = 700;
const MAX_PAUSES = 30;

function streamOf(frames: readonly string[], durationMs: number): ReadableStream<Uint8Array> {
  const encoder = new TextEncoder();
  const batch = Math.ceil(frames.length / MAX_PAUSES);
  let sent = 0;
  return new ReadableStream({
    async pull(controller) {
      if (sent >= frames.length) return controller.close();
      if (durationMs > 0) await delay(Math.round((durationMs * batch) / frames.length));
      controller.enqueue(encoder.encode(frames.slice(sent, (sent += batch)).join('')));
    },
  });
}

/** One handler a format, at `<base>/<scenario>/v1/<endpoint>`. */
export const mockHandlers = (
  base: string,
  respond: (request: MockRequest) => MockResponse | Promise<MockResponse>,
  streamMs = STREAM_MS,
): HttpHandler[] =>
  FORMATS.map((format) =>
    http.post<{ scenario: string }>(`${base}/:scenario/v1${format.endpoint}`, async ({ request, params }) => {
      const attempt = Number(request.headers.get(ATTEMPT_HEADER));
      const { status, body } = await respond({
        format: format.id,
        scenario: params.scenario,
        text: await request.text(),
        attempt,
      });
      const isWhole = typeof body === 'string';
      const headers = { 'content-type': isWhole ? 'application/json' : 'text/event-stream', [MOCK_HEADER]: '1' };
      return new HttpResponse(isWhole ? body : streamOf(body, streamMs), { status, headers });
    }),
  );
