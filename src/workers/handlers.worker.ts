import { expose } from 'comlink';
import type { HandlerOutcome } from '../core/loop/steps';
import { LaneSessions, type HandlerJob } from '../sandbox/lane-sessions';
import { Session } from '../sandbox/session';

const sessions = new LaneSessions();
const loaded = Session.start('').then(() => undefined);

const api = {
  ready: (): Promise<void> => loaded,
  run: (job: HandlerJob): Promise<HandlerOutcome> => sessions.run(job),
};

export type HandlersApi = typeof api;

expose(api);
