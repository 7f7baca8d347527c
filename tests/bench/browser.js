import { once } from 'node:events';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { chromium } from '@playwright/test';
import { findBrowser } from '../../scripts/browser.js';

const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/** Serves a folder gzipped from memory, on loopback. */
export async function serveGzipped(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile());
  const files = new Map(names.map((name) => [`/${name}`, gzipSync(readFileSync(join(folder, name)))]));
  const server = createServer(({ url }, response) => {
    const path = url === '/' ? '/index.html' : url;
    if (!files.has(path)) return response.writeHead(404).end();
    response
      .writeHead(200, {
        'content-type': TYPES[extname(path)] ?? 'application/octet-stream',
        'content-encoding': 'gzip',
      })
      .end(files.get(path));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}/`, close: () => server.close() };
}

/** Gives `work` a way to open the built site in a fresh profile. */
export async function withBrowser(work) {
  const site = await serveGzipped('dist');
  const browser = await chromium.launch({ executablePath: findBrowser() });
  const newPage = () =>
    browser.newPage({ viewport: { width: 1440, height: 900 }, permissions: ['clipboard-read', 'clipboard-write'] });
  async function open(view = 'Define') {
    const page = await newPage();
    await page.goto(site.url);
    await page.getByRole('tab', { name: view }).click();
    await page.waitForFunction(() => navigator.serviceWorker.controller && document.querySelector('.view-lines'));
    await page.waitForTimeout(500);
    return page;
  }
  await work({ url: site.url, newPage, open });
  await browser.close();
  site.close();
}

/** Starts a clock that stops once `selector` holds `text` and the page is laid out. Read it with `stopped`. */
export const startClock = (page, selector, text = '') =>
  page.evaluate(
    ([within, wanted]) => {
      window.clock = new Promise((resolve, reject) => {
        setTimeout(reject, 20_000, new Error(`"${wanted}" never showed`));
        const observer = new MutationObserver(() => {
          if (![...document.querySelectorAll(within)].some((element) => element.textContent.includes(wanted))) return;
          observer.disconnect();
          // Reading a size forces layout, so the time covers everything but the wait for the next frame.
          void document.body.offsetHeight;
          resolve(performance.now() - window.clockStart);
        });
        observer.observe(document.body, { subtree: true, childList: true, characterData: true });
      });
      window.clockStart = undefined;
      for (const type of ['keydown', 'click', 'paste', 'input', 'popstate']) {
        addEventListener(type, (event) => (window.clockStart ??= event.timeStamp), { capture: true, once: true });
      }
    },
    [selector, text],
  );

export const stopped = (page) => page.evaluate(() => window.clock);

/** Selects all in the editor, and gives a function that pastes `text` over it. */
export async function readyToPaste(page, text) {
  await page.locator('.view-lines').click();
  await page.keyboard.press('ControlOrMeta+A');
  await page.evaluate((pasted) => (window.clipboardData = new DataTransfer()).setData('text/plain', pasted), text);
  return () =>
    page.evaluate(() =>
      document.activeElement.dispatchEvent(
        new ClipboardEvent('paste', { clipboardData: window.clipboardData, bubbles: true, cancelable: true }),
      ),
    );
}

/** The heap of the newest worker whose address holds `name`, after a collection. */
export async function workerHeap(page, name) {
  const session = await page.context().newCDPSession(page);
  const { targetInfos } = await session.send('Target.getTargets');
  const { targetId } = targetInfos.findLast(({ url }) => url.includes(name));
  const { sessionId } = await session.send('Target.attachToTarget', { targetId });
  const ask = (id, method) =>
    new Promise((resolve) => {
      session.on(
        'Target.receivedMessageFromTarget',
        ({ message }) => JSON.parse(message).id === id && resolve(JSON.parse(message).result),
      );
      void session.send('Target.sendMessageToTarget', { sessionId, message: JSON.stringify({ id, method }) });
    });
  await ask(1, 'HeapProfiler.collectGarbage');
  return (await ask(2, 'Runtime.getHeapUsage')).usedSize;
}
