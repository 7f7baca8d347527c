import './storage-stand-in';
import { getResponse, type HttpHandler } from 'msw';
import { setupWorker } from 'msw/browser';
import { answerAsMock } from '../sandbox/schemas';
import { mockHandlers, MOCK_HEADER } from './handlers';

const WORKER_WAIT_MS = 2000;

const handlers: HttpHandler[] = mockHandlers(new URL('mock', document.baseURI).href, answerAsMock);

const orFalseInTime = (promise: Promise<boolean>): Promise<boolean> =>
  Promise.race([promise, new Promise<boolean>((resolve) => setTimeout(resolve, WORKER_WAIT_MS, false))]);

async function startWorker(): Promise<boolean> {
  try {
    // After a hard reload the worker does not control the page, and MSW would reload it, dropping the keys.
    const registration = await navigator.serviceWorker.getRegistration();
    if (registration?.active?.state === 'activated' && !navigator.serviceWorker.controller) return false;
    await setupWorker(...handlers).start({
      serviceWorker: { url: './sw.js' },
      quiet: true,
      onUnhandledRequest: 'bypass',
    });
    return true;
  } catch {
    return false;
  }
}

/** A worker that the browser stopped for being idle has forgotten this page, so each request reminds it. */
function wakeWorker(): Promise<boolean> {
  const { serviceWorker } = navigator;
  return new Promise((resolve) => {
    if (!serviceWorker.controller) return resolve(false);
    const listen = ({ data }: MessageEvent<{ type?: string } | undefined>): void => {
      if (data?.type !== 'MOCKING_ENABLED') return;
      serviceWorker.removeEventListener('message', listen);
      resolve(true);
    };
    serviceWorker.addEventListener('message', listen);
    serviceWorker.controller.postMessage('MOCK_ACTIVATE');
  });
}

const started = startWorker();

/** A real `fetch` through MSW's service worker or, where there is none, the same handlers called in the page. */
export async function mockFetch(url: string, init: RequestInit): Promise<Response> {
  if ((await orFalseInTime(started)) && (await orFalseInTime(wakeWorker()))) {
    const response = await fetch(url, init).catch(() => undefined);
    if (response?.headers.has(MOCK_HEADER)) return response;
  }
  init.signal?.throwIfAborted();
  return (await getResponse(handlers, new Request(url, init))) ?? Response.error();
}
