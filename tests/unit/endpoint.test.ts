import { afterEach, expect, it, vi } from 'vitest';
import { urlOf } from '../../src/transport/addressing';
import { withBaseUrl, withoutKey } from '../../src/transport/endpoint';
import { liveTransport } from '../../src/transport/live';
import { formatById } from '../support/formats';

const { chat, anthropic } = formatById;

afterEach(() => vi.unstubAllGlobals());

it.each([
  [anthropic, 'http://localhost:1', '/v1/messages'],
  [anthropic, 'http://localhost:1/v1/', '/v1/messages'],
  [anthropic, 'http://localhost:1/anthropic', '/anthropic/v1/messages'],
  [anthropic, 'http://localhost:1/api/v1/messages', '/api/v1/messages'],
  [chat, 'http://localhost:1/v1beta/openai/', '/v1beta/openai/chat/completions'],
])('the base URL of $0.name, $1, leads to $2', (format, baseUrl, path) => {
  expect(urlOf(format, { baseUrl }, format.request.pathFor({}))).toBe(`http://localhost:1${path}`);
});

/** Sends one request to a `fetch` that fails, as a browser's does, on any header that `allows` refuses. */
async function post(endpoint, allows = () => true) {
  const received = [];
  vi.stubGlobal('fetch', async (_url, { method, headers = {} }) => {
    if (!Object.keys(headers).every(allows)) throw new TypeError('Failed to fetch');
    if (method === 'POST') received.push(headers);
    return new Response('{}', { status: 429, headers: { 'retry-after': '12' } });
  });
  const send = liveTransport(
    anthropic,
    { key: 'k', ...endpoint },
    { signal: new AbortController().signal, timeoutMs: 1000 },
  );
  return { exchange: await send({ path: '/messages', text: '{}' }, { onText: () => undefined }), received };
}

const PLAIN = { authorization: 'Bearer k', 'content-type': 'application/json' };

it("sends Anthropic's headers and the workspace to a proxy for its models", async () => {
  const { received } = await post({ baseUrl: 'http://localhost:1', model: 'claude-haiku-5-5', workspace: ' w1 ' });
  expect(received).toMatchObject([{ 'anthropic-version': expect.any(String), 'anthropic-workspace-id': 'w1' }]);
});

it('sends neither header to a server of other models, and reads retry-after', async () => {
  const { received, exchange } = await post({ baseUrl: 'http://localhost:2', model: 'qwen3:8b' });
  expect(received).toEqual([PLAIN]);
  expect(exchange.retryAfter).toBe('12');
});

it('leaves them out for a server whose CORS rules refuse them, and sends once', async () => {
  const endpoint = { baseUrl: 'http://localhost:3', model: 'claude-haiku-5-5' };
  expect((await post(endpoint, (name) => !name.startsWith('anthropic'))).received).toEqual([PLAIN]);
});

it('moves neither key nor workspace to another origin, and stores no key from an address', () => {
  const endpoint = {
    baseUrl: 'http://me:pw@localhost:1/v1?api-version=2&api-key=s3',
    model: 'm',
    key: 'k',
    workspace: 'w',
  };
  expect(withBaseUrl(endpoint, 'http://localhost:2')).toEqual({ baseUrl: 'http://localhost:2', model: 'm', key: '' });
  expect(withoutKey(endpoint)).toMatchObject({ baseUrl: 'http://localhost:1/v1?api-version=2&api-key=', key: '' });
});
