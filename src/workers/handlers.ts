import type { HandlerOutcome } from '../core/loop/steps';
import type { HandlerJob } from '../sandbox/lane-sessions';
import { HANDLER_TIME_MS, OUT_OF_TIME } from '../sandbox/limits';
import { GuardedWorker, TimeoutError } from './guarded-worker';
import type { HandlersApi } from './handlers.worker';

export const handlerWorker = new GuardedWorker<HandlersApi>(
  () => new Worker(new URL('./handlers.worker.ts', import.meta.url), { type: 'module' }),
);

/** QuickJS stops most endless loops itself. The watchdog is for those that spin inside a slow built-in. */
export const runHandler = (job: HandlerJob): Promise<HandlerOutcome> =>
  handlerWorker
    .run((api) => api.run(job), 2 * HANDLER_TIME_MS)
    .catch((error: unknown) =>
      error instanceof TimeoutError ? OUT_OF_TIME : { error: `The sandbox failed: ${String(error)}.`, stopped: true },
    );
