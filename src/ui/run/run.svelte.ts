import { createSubscriber } from 'svelte/reactivity';
import type { Format } from '../../core/model/tool';
import type { RunHost } from '../../run/host';
import { Run } from '../../run/run';
import type { RunSnapshot } from '../../run/snapshot';
import { liveTransport } from '../../transport/live';
import { live } from '../../transport/settings.svelte';
import { runHandler } from '../../workers/handlers';
import { validateInWorker } from '../../workers/schemas';
import { store } from '../../workspace/store.svelte';
import { loadMock } from './load-mock';

/** The open workspace's run, and typing that has not been applied to it. Both outlive the view. */
export class PageRun {
  typedFollowUp = $state('');
  openEdit = $state<{ format: Format; index: number; serial: number; text?: string }>();
  readonly generation = store.generation;
  readonly run: Run;
  #editsBegun = 0;
  #notify?: () => void;
  readonly #subscribe = createSubscriber((notify) => {
    this.#notify = notify;
  });

  constructor() {
    // A request may still be on its way when another workspace is opened, and must not be saved into that one.
    const isOpen = (): boolean => this.generation === store.generation;
    const host: RunHost = {
      get workspace() {
        return store.workspace;
      },
      save: (run) => isOpen() && store.update({ run }),
      keepCopy: () => store.keepCopy(),
      onChange: () => this.#notify?.(),
      endpointOf: (format) => (isOpen() ? live.active(format) : undefined),
      liveTransport: (format, endpoint, signal) =>
        liveTransport(format, endpoint, { signal, timeoutMs: live.timeoutSeconds * 1000 }),
      mockRoute: async (isWatched) => (await loadMock())[isWatched ? 'watchedRoute' : 'quickRoute'],
      validate: validateInWorker,
      runHandler,
    };
    this.run = new Run(host);
  }

  beginEdit(format: Format, index: number): void {
    this.#editsBegun++;
    this.openEdit = { format, index, serial: this.#editsBegun };
  }

  get snapshot(): RunSnapshot {
    this.#subscribe();
    return this.run.snapshot;
  }
}

let current: PageRun | undefined;

export function currentRun(): PageRun {
  if (current?.generation !== store.generation) {
    current?.run.stop();
    current = new PageRun();
  }
  return current;
}
