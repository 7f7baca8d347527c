import { expose } from 'comlink';
import { define } from '../core';
import { redactSecrets } from '../workspace/redact';

const api = { ready: (): void => undefined, define, redactSecrets };

export type BackgroundApi = typeof api;

expose(api);
