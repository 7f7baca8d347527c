import { expose } from 'comlink';
import { compactJson } from '../core/json/print';
import type { HandlerOutcome, Invocation } from '../core/loop/steps';
import { Session } from '../sandbox/session';

export interface HandlerJob {
  lane: string;
  source: string;
  call: Invocation;
  /** The calls from which the handlers' state follows. */
  earlier: readonly Invocation[];
}

/** Each lane's interpreter, and the calls that it has seen. */
const lanes = new Map<string, { session: Session; state: string }>();

const stateOf = (source: string, calls: readonly Invocation[]): string =>
  compactJson([source, ...calls.map(({ name, args }) => [name, args])]);

const loaded = Session.start('').then(() => undefined);

const api = {
  ready: (): Promise<void> => loaded,

  async run({ lane, source, call, earlier }: HandlerJob): Promise<HandlerOutcome> {
    const known = lanes.get(lane);
    let session = known?.state === stateOf(source, earlier) ? known.session : undefined;
    if (!session) {
      // After a step back, a reload or a link, the state is rebuilt by making the same calls again.
      session = await Session.start(source);
      for (const past of earlier) session.call(past);
    }
    lanes.set(lane, { session, state: stateOf(source, [...earlier, call]) });
    return session.call(call);
  },
};

export type HandlersApi = typeof api;

expose(api);
