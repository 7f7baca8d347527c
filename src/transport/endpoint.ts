import type { WireFormat } from '../core/formats/wire-format';

/** Where one lane sends its requests when Live is on. */
export interface Endpoint {
  baseUrl: string;
  model: string;
  key: string;
}

export interface Preset {
  name: string;
  baseUrl: string;
  /** Servers on the user's own machine take any key, but a lane needs one to leave the mock. */
  localKey?: string;
}

export const presetsFor = ({ vendor }: WireFormat): Preset[] => [
  { name: vendor.name, baseUrl: `https://${vendor.host}${vendor.basePath}` },
  { name: 'OpenRouter', baseUrl: 'https://openrouter.ai/api/v1' },
  { name: 'Ollama', baseUrl: 'http://localhost:11434/v1', localKey: 'ollama' },
  { name: 'llama.cpp', baseUrl: 'http://localhost:8080/v1', localKey: 'no-key' },
];

export const defaultEndpoint = ({ vendor, defaultModel }: WireFormat): Endpoint => ({
  baseUrl: `https://${vendor.host}${vendor.basePath}`,
  model: defaultModel,
  key: '',
});

export function originOf(baseUrl: string): string | undefined {
  const url = URL.canParse(baseUrl) ? new URL(baseUrl) : undefined;
  return url && /^https?:$/.test(url.protocol) && !url.username && !url.password ? url.origin : undefined;
}

/** A key belongs to the origin that it was entered for, and does not move to another. */
export const withBaseUrl = (endpoint: Endpoint, baseUrl: string): Endpoint => ({
  ...endpoint,
  baseUrl,
  key: originOf(baseUrl) === originOf(endpoint.baseUrl) ? endpoint.key : '',
});

/** People paste the bare host or the whole endpoint as often as the base. */
export function urlOf(format: WireFormat, { baseUrl }: Endpoint, path: string): string {
  const url = new URL(baseUrl.trim());
  const base = url.pathname.replace(/\/+$/, '');
  const [pathname = '', search] = path.split('?');
  url.pathname = (base ? base.replace(format.request.pathPattern, '') : format.vendor.basePath) + pathname;
  if (search) url.search = search;
  return url.href;
}

export const headersFor = ({ vendor }: WireFormat, key: string): Record<string, string> => ({
  ...vendor.headers(key.trim()),
  ...vendor.browserHeaders,
});

/** Local servers take any word as a key. Masking that word everywhere would only damage text. */
export const isSecretKey = (key: string): boolean => key.length >= 8 && !/^[a-z]{0,15}$/i.test(key);

export const maskKeys = (text: string, keys: readonly string[]): string =>
  keys.filter(isSecretKey).reduce((result, key) => result.replaceAll(key, '••••'), text);
