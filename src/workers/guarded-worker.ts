import { wrap, type Remote } from 'comlink';

/** A worker was stopped for taking too long. */
export class TimeoutError extends Error {}

interface Started<Api> {
  worker: Worker;
  remote: Remote<Api>;
  /** Asked once, so that a job is sent without first waiting for an answer. */
  ready: Promise<unknown>;
}

/** Calls a worker one job at a time, and replaces it when a job hangs or fails. Its API must have `ready`. */
export class GuardedWorker<Api extends { ready(): unknown }> {
  #current?: Started<Api>;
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
    this.#current ??= this.#start();
    const { worker, remote, ready } = this.#current;
    let timer: ReturnType<typeof setTimeout> | undefined;
    try {
      // Loading is not the job's fault, so it is not on the job's clock.
      await ready;
      const stopped = new Promise<never>((_, reject) => {
        this.#cancel = reject;
        timer = setTimeout(() => reject(new TimeoutError()), timeoutMs);
      });
      return await Promise.race([job(remote), stopped]);
    } catch (error) {
      worker.terminate();
      this.#current = undefined;
      throw error;
    } finally {
      clearTimeout(timer);
      this.#cancel = undefined;
    }
  }

  #start(): Started<Api> {
    const worker = this.spawn();
    const remote = wrap<Api>(worker);
    const ready = new Promise((resolve, reject) => {
      (remote as Remote<{ ready(): unknown }>).ready().then(resolve, reject);
      worker.onerror = () => {
        const error = new Error('A part of the page could not be loaded. Check the connection and reload');
        reject(error);
        this.#cancel?.(error);
      };
    });
    return { worker, remote, ready };
  }
}
