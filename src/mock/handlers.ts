import { delay, http, HttpResponse, type HttpHandler } from 'msw';
import { loadFormat } from '../core/formats';
import type { MockMove } from '../core/loop/steps';
import { ATTEMPT_HEADER, MOCK_HEADER, MOVE_HEADER } from './headers';
import type { MockRequest, MockResponse } from './respond';

/** A stream takes about this long however many events it has, slow enough to watch. */
const STREAM_MS = 700;
const MAX_PAUSES = 30;

function streamOf(frames: readonly Uint8Array[], durationMs: number): ReadableStream<Uint8Array> {
  const batch = Math.ceil(frames.length / MAX_PAUSES);
  let sent = 0;
  return new ReadableStream({
    async pull(controller) {
      if (sent >= frames.length) return controller.close();
      if (durationMs > 0) await delay(Math.round((durationMs * batch) / frames.length));
      for (const frame of frames.slice(sent, sent + batch)) controller.enqueue(frame);
      sent += batch;
    },
  });
}

/** `<base>/<scenario>/<format>` stands for the provider's host. */
export const mockHandlers = (
  base: string,
  respond: (request: MockRequest) => MockResponse | Promise<MockResponse>,
  streamMs = STREAM_MS,
): HttpHandler[] => [
  http.post<{ scenario: string; format: string; 0: string }>(
    `${base}/:scenario/:format/*`,
    async ({ request, params }) => {
      const move = request.headers.get(MOVE_HEADER);
      const { status, body } = await respond({
        format: params.format,
        scenario: params.scenario,
        path: `/${params[0]}`,
        text: await request.text(),
        attempt: Number(request.headers.get(ATTEMPT_HEADER)),
        move: move === null ? undefined : (JSON.parse(decodeURIComponent(move)) as MockMove),
      });
      const isWhole = typeof body === 'string';
      const { framing } = (await loadFormat(params.format)).stream;
      const headers = { 'content-type': isWhole ? 'application/json' : framing.contentType, [MOCK_HEADER]: '1' };
      return new HttpResponse(isWhole ? body : streamOf(body, streamMs), { status, headers });
    },
  ),
];
