import { afterEach, expect, it, vi } from 'vitest';
import { liveTransport } from '../../src/transport/live';
import { formatById } from '../support/formats';

afterEach(() => vi.unstubAllGlobals());

// A browser cannot be put in these states against a loopback server, so `fetch` is stood in for and nothing is sent.
it.each([
  ['being offline', { onLine: false }, 'https://llm.test/v1', 'This device is offline'],
  ['mixed content', { onLine: true }, 'http://llm.test/v1', 'as mixed content'],
  ['a local server that is down, offline or not', { onLine: false }, 'http://localhost:1/v1', 'cannot be reached'],
])('tells %s from other failures', async (_, navigator, baseUrl, advice) => {
  vi.stubGlobal('fetch', () => Promise.reject(new TypeError('Failed to fetch')));
  vi.stubGlobal('navigator', navigator);
  vi.stubGlobal('location', { protocol: 'https:', origin: 'https://page.test' });
  const options = { signal: new AbortController().signal, timeoutMs: 1000 };
  const send = liveTransport(formatById.chat, { baseUrl, model: 'm', key: 'k' }, options);
  expect(await send({ path: '/chat/completions', text: '{}' }, { onText: () => undefined })).toMatchObject({
    status: 0,
    failure: expect.stringContaining(advice),
  });
});
