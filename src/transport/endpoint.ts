import type { BasicFormat } from '../core/formats/wire-format';

/** Where one lane sends its requests when Live is on. */
export interface Endpoint {
  baseUrl: string;
  model: string;
  key: string;
  /** The id of the vendor's workspace, for a key that is not tied to one. */
  workspace?: string;
}

export const defaultEndpoint = ({ vendor, defaultModel }: BasicFormat): Endpoint => ({
  baseUrl: `https://${vendor.host}${vendor.basePath}`,
  model: defaultModel,
  key: '',
});

export function originOf(baseUrl: string): string | undefined {
  const url = URL.canParse(baseUrl) ? new URL(baseUrl) : undefined;
  return url && /^https?:$/.test(url.protocol) && !url.username && !url.password ? url.origin : undefined;
}

/** A key belongs to the origin that it was entered for, and does not move to another. */
export const withBaseUrl = (endpoint: Endpoint, baseUrl: string): Endpoint =>
  originOf(baseUrl) === originOf(endpoint.baseUrl)
    ? { ...endpoint, baseUrl }
    : { baseUrl, model: endpoint.model, key: '' };

/** What may be stored without asking. Some servers take a key in the address, so that goes too. */
export function withoutKey(endpoint: Endpoint): Endpoint {
  const baseUrl = endpoint.baseUrl
    .replace(/(?<=\/\/)[^/]*@/, '')
    .replace(/(?<=[?&][^=&]*(?:key|token|secret|sig|code)[^=&]*=)[^&]*/gi, '');
  return { ...endpoint, baseUrl, key: '' };
}

/** Local servers take any word as a key. Masking that word everywhere would only damage text. */
export const isSecretKey = (key: string): boolean => key.length >= 8 && !/^[a-z]{0,15}$/i.test(key);

export const maskKeys = (text: string, keys: readonly string[]): string =>
  keys.filter(isSecretKey).reduce((result, key) => result.replaceAll(key, '••••'), text);
