import type { WireFormat } from '../core/formats/wire-format';
import type { HandlerOutcome, Ports } from '../core/loop/steps';
import type { Format } from '../core/model/tool';
import type { HandlerJob } from '../sandbox/lane-sessions';
import type { Endpoint } from '../transport/endpoint';
import type { MockRoute } from '../transport/mock';
import type { SavedRun } from '../workspace/run-state';
import type { Workspace } from '../workspace/workspace';

/** All that a run needs from outside. The page is one host, and the tests are another. */
export interface RunHost {
  readonly workspace: Pick<Workspace, 'setup' | 'run' | 'lanes'>;
  save(run: SavedRun): void;
  /** Keeps the workspace as it is now, before the run drops something that cannot be made again. */
  keepCopy(): void;
  /** Called whenever the run has something new to show. */
  onChange(): void;
  /** The server that the user has given a lane, if Live is on and the lane has a key. */
  endpointOf(format: Format): Endpoint | undefined;
  liveTransport(format: WireFormat, endpoint: Endpoint, signal: AbortSignal): Ports['send'];
  mockRoute(isWatched: boolean): Promise<MockRoute>;
  validate: Ports['validate'];
  runHandler(job: HandlerJob): Promise<HandlerOutcome>;
}
