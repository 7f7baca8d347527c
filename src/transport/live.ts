import { readError } from '../core/formats/common/read-error';
import type { WireFormat } from '../core/formats/wire-format';
import { asObject } from '../core/json/value';
import type { Ports } from '../core/loop/steps';
import { parseJson } from '../core/text/parse-json';
import { headersFor, maskKeys, originOf, urlOf, type Endpoint } from './endpoint';
import { exchange } from './exchange';

const PROBE_MS = 5000;
const MAX_MODEL_PAGES = 20;
const LOOPBACK = /^http:\/\/(?:localhost|127\.[\d.]+|\[::1\])(?::\d+)?$/;

const PRIVATE: RequestInit = {
  redirect: 'manual',
  credentials: 'omit',
  referrerPolicy: 'no-referrer',
  cache: 'no-store',
};

/** What makes an endpoint unusable before anything is sent. */
function faultOf({ baseUrl, key }: Endpoint): string | undefined {
  const origin = originOf(baseUrl);
  if (!origin) return 'The base URL must start with http:// or https://, and hold no user name or password.';
  return /^[\x20-\x7e]*$/.test(key.trim()) ? undefined : 'The key has a character that no key has. Copy it again.';
}

const getModels = (format: WireFormat, endpoint: Endpoint, query = ''): Promise<Response> =>
  fetch(urlOf(format, endpoint, `/models${query}`), {
    ...PRIVATE,
    headers: headersFor(format, endpoint.key),
    signal: AbortSignal.timeout(PROBE_MS),
  });

/** A browser reports a refused key, CORS, mixed content and a dead server alike. Two probes tell them apart. */
async function explainFailure(format: WireFormat, endpoint: Endpoint): Promise<string> {
  const origin = originOf(endpoint.baseUrl) ?? '';
  const isLocal = LOOPBACK.test(origin);
  if (!navigator.onLine && !isLocal) return 'This device is offline. The mock still works.';
  if (location.protocol === 'https:' && origin.startsWith('http:') && !isLocal) {
    return `The browser blocks ${origin} as mixed content, since this page is on HTTPS. Use an HTTPS address, or serve Toolwire over HTTP.`;
  }
  // OpenAI leaves the CORS header off a 401 for a POST, but not for the list of models.
  const listed = await getModels(format, endpoint).catch(() => undefined);
  if (listed?.status === 401 || listed?.status === 403)
    return `The key was refused (${listed.status}), in an answer that the browser may not read. Check the key, and that it is for ${origin}.`;
  if (listed)
    return `${origin} is up, but its answer to this request had no CORS header or the connection broke. Check the model's name and the base URL.`;
  const reached = await fetch(urlOf(format, endpoint, '/models'), {
    ...PRIVATE,
    mode: 'no-cors',
    redirect: 'follow',
    signal: AbortSignal.timeout(PROBE_MS),
  }).catch(() => undefined);
  return reached
    ? `${origin} is up, but does not allow requests from ${location.origin} (CORS). Allow that origin on the server; for Ollama, set OLLAMA_ORIGINS.`
    : `${origin} cannot be reached. Check the address, and that the server is running.`;
}

/** Servers echo a key that they refuse. */
const masked = (text: string, key: string): string => maskKeys(text, [key]);

export const liveTransport =
  (format: WireFormat, endpoint: Endpoint, options: { signal: AbortSignal; timeoutMs: number }): Ports['send'] =>
  async ({ path, text: body }, _attempt, onText) => {
    const failure = faultOf(endpoint);
    if (failure) return { status: 0, text: '', failure, live: true };
    const key = endpoint.key.trim();
    const init = {
      ...PRIVATE,
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headersFor(format, key) },
      body,
    };
    const result = await exchange((signal) => fetch(urlOf(format, endpoint, path), { ...init, signal }), {
      ...options,
      framing: format.stream.framing,
      onText: (chunk) => onText(masked(chunk, key)),
      explain: () => explainFailure(format, endpoint),
    });
    return { ...result, text: masked(result.text, key), live: true };
  };

/** The ids in a server's list of models, or why there are none. */
export async function listModels(format: WireFormat, endpoint: Endpoint): Promise<{ ids: string[]; failure?: string }> {
  const failure = faultOf(endpoint);
  const ids: string[] = [];
  if (failure) return { ids, failure };
  try {
    for (let page = 0, query: string | undefined = ''; query !== undefined && page < MAX_MODEL_PAGES; page++) {
      const response = await getModels(format, endpoint, query);
      const body = parseJson(masked(await response.text(), endpoint.key.trim()));
      if (!response.ok)
        return { ids, failure: `${response.status}: ${readError(body)?.message ?? 'no list of models came.'}` };
      const listed = format.vendor.readModels(asObject(body));
      ids.push(...listed.ids);
      query = listed.next;
    }
    return { ids: ids.sort() };
  } catch {
    return { ids, failure: await explainFailure(format, endpoint) };
  }
}
