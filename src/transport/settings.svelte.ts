import type { BasicFormat } from '../core/formats/wire-format';
import { asObject, asString, asText, isObject } from '../core/json/value';
import type { Format } from '../core/model/tool';
import { parseJson } from '../core/text/parse-json';
import { readLocal, writeLocal } from '../storage/local';
import { defaultEndpoint, withBaseUrl, withoutKey, type Endpoint } from './endpoint';

const STORAGE_KEY = 'toolwire.keys';
/** The same endpoints without their keys. A lane that went back to the hosted API would send a key for another server there. */
const SERVERS_KEY = 'toolwire.servers';

function readEndpoints(storageKey: string): Record<Format, Endpoint> | undefined {
  const stored = parseJson(readLocal(storageKey) ?? '');
  if (!isObject(stored)) return undefined;
  const endpoints = Object.entries(stored).flatMap(([id, entry]): [Format, Endpoint][] => {
    const { baseUrl, model, key, workspace } = asObject(entry);
    if (typeof baseUrl !== 'string') return [];
    return [[id, { baseUrl, model: asText(model), key: asText(key), workspace: asString(workspace) }]];
  });
  return Object.fromEntries(endpoints);
}

/** Live mode's settings. They are no part of a workspace, so no link can read or change them. */
class LiveSettings {
  /** Off on every load: only a click turns it on. */
  enabled = $state(false);
  remember = $state(false);
  timeoutSeconds = $state(60);
  /** Only those that the user has changed. */
  #endpoints = $state.raw<Record<Format, Endpoint>>({});

  /** Keys that were forgotten or replaced may still stand in the user's text, so they go on being masked. */
  #formerKeys: readonly string[] = [];

  /** Reads what this browser has stored. */
  start(): void {
    // Otherwise this tab would store again the keys that another was told to forget.
    addEventListener('storage', ({ key }) => {
      if (key !== STORAGE_KEY && key !== null) return;
      if (this.remember && readLocal(STORAGE_KEY) === undefined) this.forget();
    });
    const remembered = readEndpoints(STORAGE_KEY);
    this.#endpoints = { ...readEndpoints(SERVERS_KEY), ...remembered };
    this.remember = remembered !== undefined;
  }

  /** Every key that this tab has held, longest first, for masking. */
  get keys(): string[] {
    const current = Object.values(this.#endpoints).map(({ key }) => key.trim());
    return [...new Set([...current, ...this.#formerKeys])].filter(Boolean).sort((a, b) => b.length - a.length);
  }

  endpointOf(format: BasicFormat): Endpoint {
    return this.#endpoints[format.id] ?? defaultEndpoint(format);
  }

  /** A lane's endpoint, or none if it stays on the mock. */
  active(format: Format): Endpoint | undefined {
    const endpoint = this.#endpoints[format];
    return this.enabled && endpoint?.key.trim() ? endpoint : undefined;
  }

  update(format: BasicFormat, { baseUrl, ...rest }: Partial<Endpoint>): void {
    const current = this.endpointOf(format);
    this.#replace({
      ...this.#endpoints,
      [format.id]: { ...withBaseUrl(current, baseUrl ?? current.baseUrl), ...rest },
    });
    this.#store();
    const servers = Object.entries(this.#endpoints).map(([id, endpoint]) => [id, withoutKey(endpoint)]);
    writeLocal(SERVERS_KEY, JSON.stringify(Object.fromEntries(servers)));
  }

  setRemember(remember: boolean): void {
    this.remember = remember;
    this.#store();
  }

  forget(): void {
    this.#replace(
      Object.fromEntries(Object.entries(this.#endpoints).map(([id, endpoint]) => [id, { ...endpoint, key: '' }])),
    );
    this.setRemember(false);
  }

  #replace(endpoints: Record<Format, Endpoint>): void {
    const held = this.keys;
    this.#endpoints = endpoints;
    // Each keystroke makes a key, but the start of a longer one is no secret.
    const all = [...held, ...this.keys];
    this.#formerKeys = held.filter((key) => !all.some((other) => other !== key && other.startsWith(key)));
  }

  #store(): void {
    writeLocal(STORAGE_KEY, this.remember ? JSON.stringify(this.#endpoints) : undefined);
  }
}

export const live = new LiveSettings();
