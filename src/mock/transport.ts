import type { Ports, WireFormat } from '../core';
import { exchange } from '../live/exchange';

const TIMEOUT_MS = 15_000;

/** Sends a lane's requests to the mock, at a URL on the page's own origin. */
export const mockTransport =
  (format: WireFormat, scenario: string, signal: AbortSignal): Ports['send'] =>
  async (body, attempt, onText) => {
    const [{ mockFetch }, { ATTEMPT_HEADER }] = await Promise.all([import('./server'), import('./handlers')]);
    const url = new URL(`mock/${encodeURIComponent(scenario)}/v1${format.endpoint}`, document.baseURI).href;
    const headers = { 'content-type': 'application/json', [ATTEMPT_HEADER]: String(attempt) };
    return exchange((stop) => mockFetch(url, { method: 'POST', headers, body, signal: stop }), {
      signal,
      onText,
      timeoutMs: TIMEOUT_MS,
      explain: () => Promise.resolve('The mock could not be reached. Reload the page.'),
    });
  };
