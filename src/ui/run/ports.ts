import type { WireFormat } from '../../core/formats/wire-format';
import type { Ports } from '../../core/loop/steps';
import { scenarioById } from '../../mock/scenarios';
import type { Endpoint } from '../../transport/endpoint';
import { liveTransport } from '../../transport/live';
import { mockTransport, replayTransport } from '../../transport/mock';
import { live } from '../../transport/settings.svelte';
import { runHandler } from '../../workers/handlers';
import { validateInWorker } from '../../workers/schemas';
import type { Setup } from '../../workspace/workspace';

export interface Wiring {
  /** Absent for a lane on the mock. */
  endpoint?: Endpoint;
  /** The step is one of a saved run, and is being made again. */
  isReplay?: boolean;
  signal: AbortSignal;
  onEvents: Ports['onEvents'];
}

/** Connects one lane's loop to the page: the mock or a live server, the validator and the sandbox. */
export function portsFor(
  format: WireFormat,
  { scenario, handlers }: Setup,
  { endpoint, isReplay, signal, onEvents }: Wiring,
): Ports {
  const mustThrow = scenarioById(scenario).needs?.throwingHandler === true && !endpoint;
  return {
    send: endpoint
      ? liveTransport(format, endpoint, { signal, timeoutMs: live.timeoutSeconds * 1000 })
      : (isReplay ? replayTransport : mockTransport)(format, scenario, signal),
    validate: validateInWorker,
    runHandler: (call, earlier) =>
      mustThrow && earlier.length === 0
        ? Promise.resolve({ error: 'Error: the database is not answering' })
        : runHandler({ lane: format.id, source: handlers, call, earlier: earlier.slice(mustThrow ? 1 : 0) }),
    onEvents,
  };
}
