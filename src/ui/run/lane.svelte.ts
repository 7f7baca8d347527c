import { compactJson } from '../../core/json/print';
import { advance, canAdvance } from '../../core/loop/advance';
import type { LoopSetup, Step, StepRecord } from '../../core/loop/steps';
import type { Endpoint } from '../../transport/endpoint';
import { live } from '../../transport/settings.svelte';
import type { Setup } from '../../workspace/workspace';
import { portsFor } from './ports';

const MAX_MOCK_RETRIES = 2;

export interface LaneHost {
  /** The last step that the lanes should reach. */
  target(): number;
  onStep(): void;
}

/** One format's steps. Each lane moves at its own pace, so that a slow or failed one holds up no other. */
export class RunLane {
  steps = $state.raw<readonly Step[]>([]);
  isBusy = $state(false);
  /** The events of a reply that is still arriving. The list grows in place, and `arrived` counts it. */
  arriving = $state.raw<readonly string[]>();
  arrived = $state(0);
  /** A fault of the page's own, or input past a limit. */
  fault = $state<string>();
  #stop = new AbortController();
  /** Follow-ups that an edit dropped, with the steps they stood at. They are put again once the lane has answered. */
  #followUps = $state.raw<readonly { at: number; followUp: string }[]>([]);

  constructor(
    readonly loop: LoopSetup,
    readonly setup: Setup,
    readonly host: LaneHost,
    /** Absent for a lane that began on the mock, or from a saved run. */
    readonly startedWith: Endpoint | undefined,
  ) {}

  /** A run belongs to one server and model, as it does to one setup. A saved run does not name its server. */
  get isWiredAsBefore(): boolean {
    const now = live.active(this.loop.format.id);
    if (this.startedWith) return now?.baseUrl === this.startedWith.baseUrl && now.model === this.startedWith.model;
    return !now || this.steps.findLast(({ record }) => record?.live)?.request.body.model === now.model.trim();
  }

  /** Where the next request goes, or none for the mock. It is never a server that the run does not belong to. */
  get endpoint(): Endpoint | undefined {
    return this.isWiredAsBefore ? live.active(this.loop.format.id) : undefined;
  }

  get last(): Step | undefined {
    return this.steps.at(-1);
  }

  get canAdvance(): boolean {
    return (canAdvance(this.last) || this.#nextFollowUp !== undefined) && this.fault === undefined;
  }

  get #nextFollowUp(): { at: number; followUp: string } | undefined {
    return this.last?.kind === 'answer' ? this.#followUps[0] : undefined;
  }

  get canRetry(): boolean {
    return this.last?.kind === 'reply' && this.last.failure !== undefined && !this.isBusy;
  }

  get tape(): (StepRecord | null)[] {
    return this.steps.map((step, index) => (step === this.steps[index - 1] ? null : (step.record ?? null)));
  }

  /** Makes recorded steps again. It uses only the mock, whatever the live settings are. */
  replay(tape: readonly (StepRecord | null)[], upTo: number): Promise<void> {
    return this.#work(async () => {
      for (let index = 0; index < Math.max(tape.length, upTo + 1) && !this.#stop.signal.aborted; index++) {
        const record = tape[index] ?? undefined;
        if (this.last?.kind === 'answer' && record?.followUp === undefined && index < tape.length) this.#pad(index + 1);
        else if (!(await this.#step(record, { isReplay: true }))) break;
      }
    });
  }

  /** Goes on to the host's target. On the way, the mock's passing failures are retried; a live one waits for a click. */
  drive(first?: StepRecord): Promise<void> {
    return this.#work(async () => {
      if (first) await this.#step(first);
      while (this.steps.length <= this.host.target() && !this.#stop.signal.aborted) {
        const retry = this.#isMockFailure() ? this.#takeBackFailure(MAX_MOCK_RETRIES) : undefined;
        if (!(await this.#step(retry ?? this.#takeFollowUp() ?? this.#openingRecord()))) break;
      }
    });
  }

  retry(): Promise<void> {
    return this.isBusy ? Promise.resolve() : this.drive(this.#takeBackFailure(Infinity));
  }

  /** Replaces the step at `index`, and drops those that followed from it. */
  edit(index: number, text: string): Promise<void> {
    const old = this.steps[index];
    const dropped = this.steps.flatMap(({ record }, at) =>
      at > index && record?.followUp !== undefined ? [{ at, followUp: record.followUp }] : [],
    );
    this.#followUps = [...dropped, ...this.#followUps];
    this.steps = this.steps.slice(0, index);
    this.fault = undefined;
    return this.drive({ text, edited: true, followUp: old?.record?.followUp });
  }

  followUp(at: number, message: string): Promise<void> {
    this.#pad(at);
    return this.drive({ followUp: message });
  }

  stop(): void {
    this.#stop.abort();
  }

  /** A live lane's model is no part of the workspace, so its first request is kept whole. */
  #openingRecord(): StepRecord | undefined {
    return this.steps.length === 0 && this.endpoint
      ? { path: this.loop.opening.path, text: compactJson(this.loop.opening.body) }
      : undefined;
  }

  #takeFollowUp(): StepRecord | undefined {
    const next = this.#nextFollowUp;
    if (!next) return undefined;
    this.#followUps = this.#followUps.slice(1);
    this.#pad(Math.max(next.at, this.steps.length));
    return { followUp: next.followUp };
  }

  #isMockFailure(): boolean {
    return !this.endpoint && !this.last?.record?.live;
  }

  #takeBackFailure(maxRetries: number): StepRecord | undefined {
    const { last } = this;
    if (last?.kind !== 'reply' || !last.failure) return undefined;
    const retried = last.record?.retried ?? [];
    if (maxRetries < Infinity && (!last.failure.retry || last.record?.edited || retried.length >= maxRetries))
      return undefined;
    this.steps = this.steps.slice(0, -1);
    return { retried: [...retried, last.exchange.status] };
  }

  /** Repeats the last step, so that a lane which answered early starts its follow-up abreast of the others. */
  #pad(length: number): void {
    const { last } = this;
    if (last) this.steps = Array.from({ length }, (_, index) => this.steps[index] ?? last);
  }

  async #step(record: StepRecord | undefined, { isReplay = false } = {}): Promise<boolean> {
    const onEvents = (events: readonly string[]): void => {
      this.arriving = events;
      this.arrived = events.length;
    };
    const endpoint = isReplay ? undefined : this.endpoint;
    const ports = portsFor(this.loop.format, this.setup, { endpoint, isReplay, signal: this.#stop.signal, onEvents });
    const step = await advance(this.loop, this.steps, ports, record);
    this.arriving = undefined;
    if (!step) return false;
    this.steps = [...this.steps, step];
    this.host.onStep();
    return true;
  }

  async #work(job: () => Promise<void>): Promise<void> {
    if (this.isBusy) return;
    this.isBusy = true;
    this.#stop = new AbortController();
    try {
      await job();
    } catch (error) {
      this.fault = error instanceof Error ? error.message : String(error);
    }
    this.isBusy = false;
  }
}
