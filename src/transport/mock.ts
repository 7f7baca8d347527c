import type { WireFormat } from '../core/formats/wire-format';
import type { Ports } from '../core/loop/steps';
import { answerAsMock } from '../workers/schemas';
import { exchange } from './exchange';

const TIMEOUT_MS = 15_000;

type Fetch = (body: string, attempt: number, signal: AbortSignal) => Promise<Response>;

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
  (request: Fetch, signal: AbortSignal): Ports['send'] =>
  (body, attempt, onText) =>
    exchange((stop) => request(body, attempt, stop), {
      signal,
      onText,
      timeoutMs: TIMEOUT_MS,
      explain: () => Promise.resolve('The mock could not be reached. Reload the page.'),
    });

/** Sends a lane's requests to the mock, at a URL on the page's own origin. */
export function mockTransport(format: WireFormat, scenario: string, signal: AbortSignal): Ports['send'] {
  const url = new URL(`mock/${encodeURIComponent(scenario)}/v1${format.endpoint}`, document.baseURI).href;
  return async (...sent) => {
    const { mockFetch } = await loadMock();
    return sendBy((...request) => mockFetch(url, ...request), signal)(...sent);
  };
}

/** Makes a saved run's replies again. Nobody is watching them arrive, so they wait neither for MSW nor between events. */
export const replayTransport = (format: WireFormat, scenario: string, signal: AbortSignal): Ports['send'] =>
  sendBy(async (text, attempt) => {
    const { status, body } = await answerAsMock({ format: format.id, scenario, text, attempt });
    return typeof body === 'string'
      ? new Response(body, { status })
      : new Response(body.join(''), { status, headers: { 'content-type': 'text/event-stream' } });
  }, signal);
