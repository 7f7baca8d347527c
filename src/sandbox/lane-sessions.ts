import { compactJson } from '../core/json/print';
import type { HandlerOutcome, Invocation } from '../core/loop/steps';
import { Session } from './session';

export interface HandlerJob {
  lane: string;
  source: string;
  call: Invocation;
  /** The calls from which the handlers' state follows. */
  earlier: readonly Invocation[];
}

const stateOf = (source: string, calls: readonly Invocation[]): string =>
  compactJson([source, ...calls.map(({ name, args }) => [name, args])]);

/** An interpreter for each lane, so that one lane's calls change nothing for another. */
export class LaneSessions {
  readonly #lanes = new Map<string, { session: Session; state: string }>();

  async run({ lane, source, call, earlier }: HandlerJob): Promise<HandlerOutcome> {
    const known = this.#lanes.get(lane);
    let session = known?.state === stateOf(source, earlier) ? known.session : undefined;
    if (!session) {
      // After a step back, a reload or a link, the state is rebuilt by making the same calls again.
      session = await Session.start(source);
      for (const past of earlier) session.call(past);
    }
    const outcome = session.call(call);
    // An interpreter that had to be stopped may be damaged.
    if (outcome.stopped) this.#lanes.delete(lane);
    else this.#lanes.set(lane, { session, state: stateOf(source, [...earlier, call]) });
    return outcome;
  }
}
