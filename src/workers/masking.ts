import type { Remote } from 'comlink';
import { GuardedWorker, TimeoutError } from './guarded-worker';
import { jobs, type MaskingJobs } from './masking-jobs';

const TIME_LIMIT_MS = 120_000;

const worker = new GuardedWorker<MaskingJobs>(
  () => new Worker(new URL('./masking.worker.ts', import.meta.url), { type: 'module' }),
);

/** Runs a large job in the worker and a small one in the page. */
export async function runMasking<Result>(
  isLarge: boolean,
  job: (api: MaskingJobs | Remote<MaskingJobs>) => Result | Promise<Result>,
): Promise<Result> {
  if (!isLarge) return job(jobs);
  try {
    return await worker.run(async (remote) => job(remote), TIME_LIMIT_MS);
  } catch (error) {
    if (error instanceof TimeoutError) throw new Error('Looking for secrets took too long', { cause: error });
    // After a new deployment the worker's file may be gone. A pause is better than work that is not saved.
    return job(jobs);
  }
}
