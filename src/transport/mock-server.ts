import { getResponse, type HttpHandler } from 'msw';
import { setupWorker } from 'msw/browser';
import { mockHandlers } from '../mock/handlers';
import { MOCK_HEADER } from '../mock/headers';
import { answerAsMock } from '../workers/schemas';
import type { MockRoute } from './mock';

const WORKER_WAIT_MS = 1500;

const base = new URL('mock', document.baseURI).href;
const handlers = mockHandlers(base, answerAsMock);
const handlersWithoutPauses = mockHandlers(base, answerAsMock, 0);

const orFalseInTime = (promise: Promise<boolean>): Promise<boolean> =>
  Promise.race([promise, new Promise<boolean>((resolve) => setTimeout(resolve, WORKER_WAIT_MS, false))]);

async function startWorker(): Promise<boolean> {
  try {
    const { serviceWorker } = navigator;
    const controlled = new Promise((resolve) => serviceWorker.addEventListener('controllerchange', resolve));
    const { active } = await serviceWorker.register('./sw.js');
    // Started on a page that its worker does not control, MSW reloads the page, which would drop the keys.
    if (!serviceWorker.controller) {
      const wasHardReloaded = active?.state === 'activated';
      if (wasHardReloaded) return false;
      await controlled;
    }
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
/** A first visit waits for the worker only briefly, and only once: it is still fetching the site for offline use. */
const startedOrGivenUp = orFalseInTime(started);

async function callInPage(own: HttpHandler[], request: Request): Promise<Response> {
  request.signal.throwIfAborted();
  return (await getResponse(own, request)) ?? Response.error();
}

/** A real `fetch` through MSW's service worker or, where there is none, the same handlers called in the page. */
async function fetchWatched(request: Request): Promise<Response> {
  if ((await Promise.race([started, startedOrGivenUp])) && (await orFalseInTime(wakeWorker()))) {
    const response = await fetch(request.clone()).catch(() => undefined);
    if (response?.headers.has(MOCK_HEADER)) return response;
  }
  return callInPage(handlers, request);
}

export const watchedRoute: MockRoute = { base, fetch: fetchWatched };

/** For replies that nobody watches arrive. They wait neither for the service worker nor between events. */
export const quickRoute: MockRoute = { base, fetch: (request) => callInPage(handlersWithoutPauses, request) };
