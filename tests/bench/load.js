import { copyFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { build } from 'vite';
import { serveGzipped, withBrowser } from './browser.js';
import { interleave, median, ms, printTable, times } from './measure.js';

const NETWORK = { offline: false, latency: 60, downloadThroughput: 9e6 / 8, uploadThroughput: 9e6 / 8 };

/** Runs in the page: notes when a frame with the tool, and then with the keystroke, has been drawn. */
function watchLanes() {
  const drawn = (text) =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!document.querySelector('.lanes')?.textContent.includes(text)) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
      });
      observer.observe(document, { subtree: true, childList: true, characterData: true });
    });
  window.placeCaret = () => {
    const field = document.querySelector('textarea');
    field.focus();
    field.selectionStart = field.selectionEnd = field.value.indexOf('_status');
  };
  window.shown = drawn('get_order_status').then((time) => {
    window.placeCaret();
    window.readyForKey();
    return time;
  });
  window.typed = drawn('get_orderx_status');
}

export default async function benchLoad() {
  const outDir = resolve('node_modules/.cache/bench-stock');
  await build({
    configFile: false,
    root: 'tests/bench/stock',
    logLevel: 'error',
    build: { outDir, emptyOutDir: true },
  });
  copyFileSync('dist/mockServiceWorker.js', `${outDir}/mockServiceWorker.js`);
  const stock = await serveGzipped(outDir);

  await withBrowser(async ({ url, newPage }) => {
    const coldLoad = (address) => async () => {
      const page = await newPage();
      const session = await page.context().newCDPSession(page);
      await session.send('Network.emulateNetworkConditions', NETWORK);
      const typing = new Promise(
        (done) => void page.exposeFunction('readyForKey', () => page.keyboard.press('x').then(done)),
      );
      await page.addInitScript(watchLanes);
      await page.waitForTimeout(500);
      await page.goto(address, { waitUntil: 'commit' });
      await typing;
      const result = await page.evaluate(async () => {
        const shown = await window.shown;
        const entries = [...performance.getEntriesByType('navigation'), ...performance.getEntriesByType('resource')];
        return {
          shown,
          typed: await window.typed,
          bytes: entries.reduce((sum, entry) => sum + (entry.responseEnd <= shown ? entry.encodedBodySize : 0), 0),
        };
      });
      await page.close();
      return result;
    };
    const results = await interleave([coldLoad(stock.url), coldLoad(url)], 7);
    const [theirs, ours] = results.map((runs) => (key) => median(runs.map((run) => run[key])));
    const row = (label, key) => [label, ms(theirs(key)), `${ms(ours(key))} (${times(theirs(key) / ours(key))})`];
    const kilobytes = (page) => `${Math.round(page('bytes') / 1000)} KB`;
    printTable(
      'Cold load at 9 Mbit/s and 60 ms',
      ['Until', 'Stock Monaco first', 'Toolwire'],
      [
        row('The lanes show', 'shown'),
        row('A keystroke reaches them', 'typed'),
        ['Gzipped before the lanes', kilobytes(theirs), kilobytes(ours)],
      ],
    );
  });
  stock.close();
}
