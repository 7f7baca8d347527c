import type { BasicFormat } from '../core/formats/wire-format';
import { headersFor, urlOf, wantsOwnHeaders } from './addressing';
import { originOf, type Endpoint } from './endpoint';

const PROBE_MS = 5000;
const LOOPBACK = /^http:\/\/(?:localhost|127\.[\d.]+|\[::1\])(?::\d+)?$/;

const PRIVATE: RequestInit = {
  redirect: 'manual',
  credentials: 'omit',
  referrerPolicy: 'no-referrer',
  cache: 'no-store',
};

/** The base URLs whose CORS rules were found to refuse a vendor's own headers. */
const refusingOwnHeaders = new Set<string>();

/** A real server, as one lane reaches it from the page. */
export class Server {
  constructor(
    readonly format: BasicFormat,
    readonly endpoint: Endpoint,
  ) {}

  /** What makes the endpoint unusable before anything is sent. */
  get problem(): string | undefined {
    const { baseUrl, key, workspace = '' } = this.endpoint;
    if (!originOf(baseUrl))
      return 'The base URL must start with http:// or https://, and hold no user name or password.';
    if (/[^\x20-\x7e]/.test(key.trim())) return 'The key has a character that is not allowed in a key. Copy it again.';
    return /[^\x20-\x7e]/.test(workspace.trim())
      ? 'The workspace id has a character that is not allowed in an id. Copy it again.'
      : undefined;
  }

  get headers(): Record<string, string> {
    return headersFor(this.format, this.endpoint, this.#sendsOwnHeaders);
  }

  get #sendsOwnHeaders(): boolean {
    return (
      !this.problem && wantsOwnHeaders(this.format, this.endpoint) && !refusingOwnHeaders.has(this.endpoint.baseUrl)
    );
  }

  post(path: string, body: string, signal: AbortSignal): Promise<Response> {
    return this.#ask(() => {
      const headers = { 'content-type': 'application/json', ...this.headers };
      return this.#fetch(path, { method: 'POST', headers, body, signal });
    });
  }

  getModels(query: string): Promise<Response> {
    return this.#ask(() => this.#fetch(`/models${query}`, { headers: this.headers }));
  }

  /** A browser reports a refused key, CORS, mixed content and a dead server alike. Two probes tell them apart. */
  async explainFailure(): Promise<string> {
    const origin = originOf(this.endpoint.baseUrl) ?? '';
    const isLocal = LOOPBACK.test(origin);
    if (!navigator.onLine && !isLocal) return 'This device is offline. The mock still works.';
    if (location.protocol === 'https:' && origin.startsWith('http:') && !isLocal) {
      return `The browser blocks ${origin} as mixed content, since this page is on HTTPS. Use an HTTPS address, or serve Toolwire over HTTP.`;
    }
    // OpenAI leaves the CORS header off a 401 for a POST, but not for the list of models.
    const listed = await this.#probe({ headers: this.headers });
    if (listed?.status === 401 || listed?.status === 403)
      return `The key was refused (${listed.status}), in an answer that the browser may not read. Check the key, and that it is for ${origin}.`;
    if (listed)
      return `${origin} is up, but its answer to this request had no CORS header or the connection broke. Check the model's name and the base URL.`;
    const reached = await this.#probe({ mode: 'no-cors', redirect: 'follow' });
    return reached
      ? `${origin} is up, but does not allow requests from ${location.origin} (CORS). Allow that origin on the server; for Ollama, set OLLAMA_ORIGINS.`
      : `${origin} cannot be reached. Check the address, and that the server is running.`;
  }

  /** Where only the vendor's own headers fail the CORS check, the browser sent nothing, so asking again costs nothing. */
  async #ask(send: () => Promise<Response>): Promise<Response> {
    try {
      return await send();
    } catch (error) {
      if (!(error instanceof TypeError && (await this.#refusesOwnHeaders()))) throw error;
      refusingOwnHeaders.add(this.endpoint.baseUrl);
      return send();
    }
  }

  async #refusesOwnHeaders(): Promise<boolean> {
    if (!this.#sendsOwnHeaders || (await this.#probe({ headers: this.headers }))) return false;
    return (await this.#probe({ headers: headersFor(this.format, this.endpoint, false) })) !== undefined;
  }

  #probe(init: RequestInit): Promise<Response | undefined> {
    return this.#fetch('/models', init).catch(() => undefined);
  }

  #fetch(path: string, init: RequestInit): Promise<Response> {
    return fetch(urlOf(this.format, this.endpoint, path), {
      ...PRIVATE,
      signal: AbortSignal.timeout(PROBE_MS),
      ...init,
    });
  }
}
