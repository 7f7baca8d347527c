import { wrap, type Remote } from 'comlink';

/** A worker was stopped for taking too long. */
export class TimeoutError extends Error {}

/** Calls a worker one job at a time, and replaces it when a job hangs or fails. Its API must have `ready`. */
export class GuardedWorker<Api extends { ready(): unknown }> {
  #current?: { worker: Worker; remote: Remote<Api>; failed: Promise<never> };
  #queue: Promise<unknown> = Promise.resolve();
  #cancel?: (reason: Error) => void;

  constructor(readonly spawn: () => Worker) {}

  /** Starts loading, so that the first job need not wait. */
  warm(): void {
    this.run(() => Promise.resolve(), 1000).catch(() => undefined);
  }

  run<Result>(job: (remote: Remote<Api>) => Promise<Result>, timeoutMs: number): Promise<Result> {
    const result = this.#queue.then(() => this.#attempt(job, timeoutMs));
    this.#queue = result.catch(() => undefined);
    return result;
  }

  /** Gives up the job in hand, whose promise rejects. */
  cancel(): void {
    this.#cancel?.(new DOMException('Superseded', 'AbortError'));
  }

  async #attempt<Result>(job: (remote: Remote<Api>) => Promise<Result>, timeoutMs: number): Promise<Result> {
    const { worker, remote, failed } = (this.#current ??= this.#start());
    let timer: ReturnType<typeof setTimeout> | undefined;
    try {
      // Loading is not the job's fault, so it is not on the job's clock.
      await Promise.race([(remote as Remote<{ ready(): unknown }>).ready(), failed]);
      const stopped = new Promise<never>((_, reject) => {
        this.#cancel = reject;
        timer = setTimeout(() => reject(new TimeoutError()), timeoutMs);
      });
      return await Promise.race([job(remote), stopped, failed]);
    } catch (error) {
      worker.terminate();
      this.#current = undefined;
      throw error;
    } finally {
      clearTimeout(timer);
      this.#cancel = undefined;
    }
  }

  #start(): { worker: Worker; remote: Remote<Api>; failed: Promise<never> } {
    const worker = this.spawn();
    const failed = new Promise<never>((_, reject) => {
      worker.onerror = () =>
        reject(new Error('A part of the page could not be loaded. Check the connection and reload'));
    });
    return { worker, remote: wrap<Api>(worker), failed };
  }
}
