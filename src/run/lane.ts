import { compactJson } from '../core/json/print';
import { advance, canAdvance } from '../core/loop/advance';
import type { LoopSetup, Step, StepRecord } from '../core/loop/steps';
import type { Format } from '../core/model/tool';
import type { Tape } from '../workspace/run-state';
import type { Track } from './track';
import type { Wiring } from './wiring';

const MAX_MOCK_RETRIES = 2;

/** Saved in place of a live reply until that has come, so that a reload tells what happened. */
const INTERRUPTED: StepRecord = {
  live: true,
  status: 0,
  text: '',
  failure:
    'The reply was lost, because the page was closed or reloaded first. The server may have received the request.',
};

export interface Course {
  /** The last step to reach. */
  target: () => number;
  /** The user asked for these steps. Others are made without pauses, and never by a live server. */
  isWatched: boolean;
  /** The record for the step at an index, where the lane has none of its own. */
  recordAt?: (index: number) => StepRecord | undefined;
}

/** Makes one format's steps. Each lane moves at its own pace, so that a slow or failed one holds up no other. */
export class Lane {
  isBusy = false;
  /** The events of a reply that is still arriving. The list grows in place. */
  arriving?: readonly string[];
  /** An error of the page's own, or input past a limit. */
  crash?: string;
  #unfinished?: StepRecord;
  #stop = new AbortController();

  constructor(
    readonly loop: LoopSetup,
    readonly wiring: Wiring,
    readonly track: Track,
    readonly onStep: () => void,
  ) {}

  get id(): Format {
    return this.loop.format.id;
  }

  get tape(): Tape {
    return this.#unfinished ? [...this.track.tape, this.#unfinished] : this.track.tape;
  }

  /** The next thing to do is to send a request to a live server, whose key is not here. */
  get needsKey(): boolean {
    const { last } = this.track;
    const wouldSend = last?.kind === 'request' || (last?.kind === 'reply' && last.failure !== undefined);
    return wouldSend && this.wiring.destination === 'nowhere';
  }

  get canAdvance(): boolean {
    return (canAdvance(this.track.last) || this.track.hasFollowUp) && !this.needsKey && this.crash === undefined;
  }

  get isStopped(): boolean {
    return this.#stop.signal.aborted;
  }

  stop(): void {
    this.#stop.abort();
  }

  /** Does one job at a time. A job that comes meanwhile is dropped, since the one in hand reads the same target. */
  async work(job: () => Promise<void>): Promise<void> {
    if (this.isBusy) return;
    this.isBusy = true;
    this.crash = undefined;
    this.#stop = new AbortController();
    this.wiring.host.onChange();
    try {
      await job();
    } catch (error) {
      this.crash = error instanceof Error ? error.message : String(error);
    }
    this.isBusy = false;
    this.wiring.host.onChange();
  }

  /** Goes on to the target. On the way, the mock's passing failures are retried; a live one waits for a click. */
  async drive({ target, isWatched, recordAt }: Course): Promise<void> {
    const { track } = this;
    while (track.steps.length <= target() && !this.isStopped) {
      const { destination } = this.wiring;
      if (track.last?.kind === 'request' && destination !== 'mock' && !(isWatched && destination === 'live')) return;
      const record =
        this.#takeMockFailure() ?? track.takeFollowUp() ?? this.#liveOpening() ?? recordAt?.(track.steps.length);
      if (!(await this.step(record, isWatched))) return;
    }
  }

  /** Makes the next step and adds it, unless the lane has ended. */
  async step(record: StepRecord | undefined, isWatched: boolean): Promise<boolean> {
    const step = await this.make(record, isWatched);
    if (step) this.track.add(step);
    this.onStep();
    return step !== undefined;
  }

  async make(record: StepRecord | undefined, isWatched: boolean): Promise<Step | undefined> {
    const { track, wiring } = this;
    const onEvents = (events: readonly string[]): void => {
      this.arriving = events;
      wiring.host.onChange();
    };
    if (isWatched && wiring.endpoint && track.last?.kind === 'request' && record?.text === undefined) {
      this.#unfinished = { ...INTERRUPTED, retried: record?.retried };
      this.onStep();
    }
    try {
      return await advance(this.loop, track.steps, { ...wiring.ports(this.#stop.signal, isWatched), onEvents }, record);
    } finally {
      this.arriving = undefined;
      this.#unfinished = undefined;
    }
  }

  #liveOpening(): StepRecord | undefined {
    const { path, body } = this.loop.opening;
    return this.track.last || this.wiring.model === undefined ? undefined : { path, text: compactJson(body) };
  }

  #takeMockFailure(): StepRecord | undefined {
    const { last } = this.track;
    if (last?.kind !== 'reply' || !last.failure?.retry || this.wiring.destination !== 'mock') return undefined;
    const { live, edited, retried = [] } = last.record ?? {};
    return (live ?? edited) || retried.length >= MAX_MOCK_RETRIES ? undefined : this.track.takeFailure();
  }
}
