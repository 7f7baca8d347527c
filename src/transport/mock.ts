import type { WireFormat } from '../core/formats/wire-format';
import type { Ports } from '../core/loop/steps';
import { ATTEMPT_HEADER, MOVE_HEADER } from '../mock/headers';
import { exchange } from './exchange';

const TIMEOUT_MS = 15_000;

/** Where MSW's handlers are, and how a request gets to them. */
export interface MockRoute {
  base: string;
  fetch(request: Request): Promise<Response>;
}

export function mockTransport(
  format: WireFormat,
  route: MockRoute,
  { scenario, signal }: { scenario: string; signal: AbortSignal },
): Ports['send'] {
  const base = `${route.base}/${encodeURIComponent(scenario)}/${format.id}${format.vendor.basePath}`;
  return ({ path, text }, { attempt, move, onText }) => {
    const headers = {
      'content-type': 'application/json',
      [ATTEMPT_HEADER]: String(attempt),
      ...(move && { [MOVE_HEADER]: encodeURIComponent(JSON.stringify(move)) }),
    };
    return exchange(
      (stop) => route.fetch(new Request(base + path, { method: 'POST', headers, body: text, signal: stop })),
      {
        framing: format.stream.framing,
        signal,
        onText,
        timeoutMs: TIMEOUT_MS,
        explain: () => Promise.resolve('The mock could not be reached. Reload the page.'),
      },
    );
  };
}
