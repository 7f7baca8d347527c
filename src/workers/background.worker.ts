import { expose } from 'comlink';
import { define } from '../views/define/define';
import { redactSecrets } from '../workspace/redact';

const api = { ready: (): void => undefined, define, redactSecrets };

export type BackgroundApi = typeof api;

expose(api);
