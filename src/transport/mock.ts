import type { WireFormat } from '../core/formats/wire-format';
import type { Ports, RequestText } from '../core/loop/steps';
import { answerAsMock } from '../workers/schemas';
import { exchange } from './exchange';

const TIMEOUT_MS = 15_000;

type Fetch = (request: RequestText, attempt: number, signal: AbortSignal) => Promise<Response>;

export function loadMock(): Promise<typeof import('./mock-server')> {
  // MSW reads `localStorage` as it loads, which throws where site data is blocked.
  try {
    localStorage.getItem('');
  } catch {
    Object.defineProperty(window, 'localStorage', { value: { getItem: () => null, setItem: () => undefined } });
  }
  return import('./mock-server');
}

const sendBy =
  ({ stream: { framing } }: WireFormat, fetch: Fetch, signal: AbortSignal): Ports['send'] =>
  (request, attempt, onText) =>
    exchange((stop) => fetch(request, attempt, stop), {
      framing,
      signal,
      onText,
      timeoutMs: TIMEOUT_MS,
      explain: () => Promise.resolve('The mock could not be reached. Reload the page.'),
    });

/** Sends a lane's requests to the mock, at a URL on the page's own origin. */
export function mockTransport(format: WireFormat, scenario: string, signal: AbortSignal): Ports['send'] {
  const base = new URL(`mock/${encodeURIComponent(scenario)}/${format.id}${format.vendor.basePath}`, document.baseURI)
    .href;
  return async (...sent) => {
    const { mockFetch } = await loadMock();
    return sendBy(
      format,
      ({ path, text }, attempt, stop) => mockFetch(base + path, text, attempt, stop),
      signal,
    )(...sent);
  };
}

/** Makes a saved run's replies again. Nobody is watching them arrive, so they wait neither for MSW nor between events. */
export const replayTransport = (format: WireFormat, scenario: string, signal: AbortSignal): Ports['send'] =>
  sendBy(
    format,
    async (request, attempt) => {
      const { status, body } = await answerAsMock({ format: format.id, scenario, ...request, attempt });
      return typeof body === 'string'
        ? new Response(body, { status })
        : new Response(new Blob(body as BlobPart[]), {
            status,
            headers: { 'content-type': format.stream.framing.contentType },
          });
    },
    signal,
  );
