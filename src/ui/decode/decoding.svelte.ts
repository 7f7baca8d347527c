import { proxy, type Remote } from 'comlink';
import type { LaneChoices } from '../../views/decode/lanes';
import type { Summary } from '../../views/decode/summary';
import type { DecoderApi, Detail, PasteJob } from '../../workers/decoder.worker';
import { GuardedWorker, TimeoutError } from '../../workers/guarded-worker';
import { latestOnly } from '../parts/latest';

const TIME_LIMIT_MS = 30_000;
/** A job on more text than this is worth stopping when the paste changes, though a new worker must then load. */
const WORTH_STOPPING = 2_000_000;

const worker = new GuardedWorker<DecoderApi>(
  () => new Worker(new URL('../../workers/decoder.worker.ts', import.meta.url), { type: 'module' }),
);

function failed(error: unknown): Summary {
  const message =
    error instanceof TimeoutError ? 'Reading this paste took over 30 s, and was stopped.' : `${String(error)}.`;
  return {
    readAs: '',
    items: [],
    problems: [{ id: 'stopped', severity: 'error', message }],
    totals: { items: 0, problems: 1 },
  };
}

/** The paste as the worker has read it. The page holds only what it shows. */
export class Decoding {
  summary = $state.raw<Summary>();
  detail = $state.raw<Detail & { index: number }>();
  /** How much of the paste has been read, while it is being read. */
  progress = $state<number>();
  #reading?: PasteJob;

  constructor() {
    worker.warm();
  }

  readonly #read = latestOnly(async (job: PasteJob) => {
    this.#reading = job;
    this.progress = 0;
    const report = proxy((share: number) => this.#reading === job && (this.progress = share));
    try {
      this.summary = await worker.run((api) => api.read(job, report), TIME_LIMIT_MS);
    } catch (error) {
      if (!(error instanceof DOMException && error.name === 'AbortError')) this.summary = failed(error);
    }
    this.#reading = this.progress = undefined;
  });

  read(job: PasteJob): void {
    if (this.#reading && this.#reading.paste.length > WORTH_STOPPING) worker.cancel();
    this.#read(job);
  }

  readonly show = latestOnly(async ({ index, choices }: { index: number; choices: LaneChoices }) => {
    const detail = await this.ask((api) => api.detail(index, choices));
    this.detail = detail && { ...detail, index };
  });

  /** A question about the paste. If it fails, the summary has already said why, or is about to be replaced. */
  ask<Answer>(question: (api: Remote<DecoderApi>) => Promise<Answer>): Promise<Answer | undefined> {
    return worker.run(question, TIME_LIMIT_MS).catch(() => undefined);
  }
}
