import type { Step, StepRecord } from '../core/loop/steps';
import type { Tape, Unplaced } from '../workspace/run-state';

export const followUpsOn = (tape: Tape, from: number): Unplaced['followUps'] =>
  tape.flatMap((record, at) =>
    at >= from && record?.followUp !== undefined ? [{ at, followUp: record.followUp }] : [],
  );

/** One lane's steps, and what the user put into the lane that has no step at present. */
export class Track {
  steps: readonly Step[] = [];

  constructor(public unplaced: Unplaced = { followUps: [], texts: [] }) {}

  get last(): Step | undefined {
    return this.steps.at(-1);
  }

  get tape(): Tape {
    return this.steps.map((step, index) => (step === this.steps[index - 1] ? null : (step.record ?? null)));
  }

  get hasFollowUp(): boolean {
    return this.last?.kind === 'answer' && this.unplaced.followUps.length > 0;
  }

  add(step: Step): void {
    this.steps = [...this.steps, step];
  }

  /** Repeats the last step, so that a lane which answered early starts its follow-up abreast of the others. */
  pad(length: number): void {
    const { last, steps } = this;
    if (last && length > steps.length) this.steps = Array.from({ length }, (_, index) => steps[index] ?? last);
  }

  /** Drops the step at `index` and those after it. Their follow-ups are asked again once the lane has answered. */
  cut(index: number): void {
    const followUps = [...followUpsOn(this.tape, index + 1), ...this.unplaced.followUps];
    this.unplaced = { ...this.unplaced, followUps };
    this.steps = this.steps.slice(0, index);
  }

  queue({ followUps = [], texts = [] }: Partial<Unplaced>): void {
    this.unplaced = {
      followUps: [...this.unplaced.followUps, ...followUps],
      texts: [...this.unplaced.texts, ...texts],
    };
  }

  takeFollowUp(): StepRecord | undefined {
    const [next, ...followUps] = this.unplaced.followUps;
    if (!next || !this.hasFollowUp) return undefined;
    this.unplaced = { ...this.unplaced, followUps };
    this.pad(next.at);
    return { followUp: next.followUp };
  }

  /** Removes a failed reply, and gives the record with which to send its request again. */
  takeFailure(): StepRecord | undefined {
    const { last } = this;
    if (last?.kind !== 'reply' || !last.failure) return undefined;
    this.steps = this.steps.slice(0, -1);
    return { retried: [...(last.record?.retried ?? []), last.exchange.status], move: last.record?.move };
  }
}
