import { expose } from 'comlink';
import { define } from '../views/define/define';

const api = { ready: (): void => undefined, define };

export type BackgroundApi = typeof api;

expose(api);
