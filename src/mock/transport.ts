import type { Ports, WireFormat } from '../core';
import { exchange } from '../live/exchange';

const TIMEOUT_MS = 15_000;

export function loadMock(): Promise<typeof import('./server')> {
  // MSW reads `localStorage` as it loads, which throws where site data is blocked.
  try {
    localStorage.getItem('');
  } catch {
    Object.defineProperty(window, 'localStorage', { value: { getItem: () => null, setItem: () => undefined } });
  }
  return import('./server');
}

/** Sends a lane's requests to the mock, at a URL on the page's own origin. */
export const mockTransport =
  (format: WireFormat, scenario: string, signal: AbortSignal): Ports['send'] =>
  async (body, attempt, onText) => {
    const { mockFetch } = await loadMock();
    const url = new URL(`mock/${encodeURIComponent(scenario)}/v1${format.endpoint}`, document.baseURI).href;
    return exchange((stop) => mockFetch(url, body, attempt, stop), {
      signal,
      onText,
      timeoutMs: TIMEOUT_MS,
      explain: () => Promise.resolve('The mock could not be reached. Reload the page.'),
    });
  };
