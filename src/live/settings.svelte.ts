import * as v from 'valibot';
import { FORMATS, perFormat, type Format } from '../core';
import { readLocal, writeLocal } from '../workspace/local';
import { defaultEndpoint, withBaseUrl, type Endpoint } from './endpoint';

const STORAGE_KEY = 'toolwire.keys';

const Remembered = v.pipe(
  v.string(),
  v.parseJson(),
  v.record(v.string(), v.object({ baseUrl: v.string(), model: v.string(), key: v.string() })),
);

/** Live mode's settings. They are no part of a workspace, so no link can read or change them. */
class LiveSettings {
  /** Off on every load: only a click turns it on. */
  enabled = $state(false);
  remember = $state(false);
  timeoutSeconds = $state(60);
  endpoints = $state.raw(perFormat(defaultEndpoint));

  constructor() {
    const stored = v.safeParse(Remembered, readLocal(STORAGE_KEY));
    if (!stored.success) return;
    this.endpoints = perFormat((format) => stored.output[format.id] ?? defaultEndpoint(format));
    this.remember = true;
  }

  get keys(): string[] {
    return FORMATS.map(({ id }) => this.endpoints[id].key.trim()).filter(Boolean);
  }

  /** A lane's endpoint, or none if it stays on the mock. */
  active(format: Format): Endpoint | undefined {
    const endpoint = this.endpoints[format];
    return this.enabled && endpoint.key.trim() !== '' ? endpoint : undefined;
  }

  update(format: Format, { baseUrl, ...rest }: Partial<Endpoint>): void {
    const current = this.endpoints[format];
    this.endpoints = { ...this.endpoints, [format]: { ...withBaseUrl(current, baseUrl ?? current.baseUrl), ...rest } };
    this.#store();
  }

  setRemember(remember: boolean): void {
    this.remember = remember;
    this.#store();
  }

  forget(): void {
    this.endpoints = perFormat(({ id }) => ({ ...this.endpoints[id], key: '' }));
    this.setRemember(false);
  }

  #store(): void {
    writeLocal(STORAGE_KEY, this.remember ? JSON.stringify(this.endpoints) : undefined);
  }
}

export const live = new LiveSettings();
