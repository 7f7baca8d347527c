import type { BasicFormat } from '../core/formats/wire-format';

/** Where one lane sends its requests when Live is on. */
export interface Endpoint {
  baseUrl: string;
  model: string;
  key: string;
  /** The id of the vendor's workspace, for a key that is not tied to one. */
  workspace?: string;
}

export interface Preset {
  name: string;
  baseUrl: string;
  /** Servers on the user's own machine take any key, but a lane needs one to leave the mock. */
  localKey?: string;
}

const IMITATORS: Preset[] = [
  { name: 'OpenRouter', baseUrl: 'https://openrouter.ai/api/v1' },
  { name: 'Ollama', baseUrl: 'http://localhost:11434/v1', localKey: 'ollama' },
  { name: 'llama.cpp', baseUrl: 'http://localhost:8080/v1', localKey: 'no-key' },
];

export const presetsFor = ({ vendor }: BasicFormat): Preset[] => [
  { name: vendor.name, baseUrl: `https://${vendor.host}${vendor.basePath}` },
  ...(vendor.isImitated ? IMITATORS : []),
];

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

/** People paste the bare host or the whole endpoint as often as the base. */
function basePathOf({ request, vendor }: BasicFormat, typed: string): string {
  if (request.pathPattern.test(typed)) return typed.replace(request.pathPattern, '');
  const lacksBase = typed === '' || (vendor.sdkAddsBasePath === true && !typed.endsWith(vendor.basePath));
  return lacksBase ? typed + vendor.basePath : typed;
}

export function urlOf(format: BasicFormat, { baseUrl }: Endpoint, path: string): string {
  const url = new URL(baseUrl.trim());
  const [pathname = '', search] = path.split('?');
  url.pathname = basePathOf(format, url.pathname.replace(/\/+$/, '')) + pathname;
  for (const [name, value] of new URLSearchParams(search)) url.searchParams.set(name, value);
  return url.href;
}

/** A vendor's own headers are for its API, and for a proxy in front of that, which is asked for the vendor's models. */
export const wantsOwnHeaders = ({ vendor }: BasicFormat, { baseUrl, model }: Endpoint): boolean =>
  vendor.ownHeaders !== undefined && (vendor.ownsHost(new URL(baseUrl.trim()).host) || vendor.ownsModel(model.trim()));

export function headersFor({ vendor }: BasicFormat, endpoint: Endpoint, withOwn: boolean): Record<string, string> {
  const workspace = endpoint.workspace?.trim();
  const usual = Object.entries({ ...vendor.headers(endpoint.key.trim()), ...vendor.browserHeaders });
  return {
    ...Object.fromEntries(usual.filter(([name]) => withOwn || !vendor.ownHeaders?.includes(name))),
    ...(workspace && vendor.workspaceHeader && { [vendor.workspaceHeader]: workspace }),
  };
}

/** Local servers take any word as a key. Masking that word everywhere would only damage text. */
export const isSecretKey = (key: string): boolean => key.length >= 8 && !/^[a-z]{0,15}$/i.test(key);

export const maskKeys = (text: string, keys: readonly string[]): string =>
  keys.filter(isSecretKey).reduce((result, key) => result.replaceAll(key, '••••'), text);
