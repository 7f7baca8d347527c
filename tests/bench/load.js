import { copyFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { build } from 'vite';
import { serveGzipped, withBrowser } from './browser.js';
import { interleave, median, ms, printTable, times } from './measure.js';

const NETWORK = { offline: false, latency: 60, downloadThroughput: 9e6 / 8, uploadThroughput: 9e6 / 8 };

/** Runs in the page: notes when a frame with the tool in the last lane, and then with the keystroke, has been drawn. */
function watchLanes(lastLane) {
  const drawn = (text) =>
    new Promise((resolve, reject) => {
      setTimeout(reject, 30_000, new Error(`"${text}" never showed`));
      const observer = new MutationObserver(() => {
        if (!document.querySelector(lastLane)?.textContent.includes(text)) return;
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
    const coldLoad = (address, lastLane) => async () => {
      const page = await newPage();
      const session = await page.context().newCDPSession(page);
      await session.send('Network.emulateNetworkConditions', NETWORK);
      const typing = new Promise(
        (done) => void page.exposeFunction('readyForKey', () => page.keyboard.press('x').then(done)),
      );
      await page.addInitScript(watchLanes, lastLane);
      await page.waitForTimeout(500);
      await page.goto(address, { waitUntil: 'commit' });
      await typing;
      const result = await page.evaluate(async () => {
        const [shown, typed] = await Promise.all([window.shown, window.typed]);
        const entries = [...performance.getEntriesByType('navigation'), ...performance.getEntriesByType('resource')];
        const bytesBy = (time) =>
          entries.reduce((sum, entry) => sum + (entry.responseEnd <= time ? entry.encodedBodySize : 0), 0);
        return { shown, typed, shownBytes: bytesBy(shown), typedBytes: bytesBy(typed) };
      });
      await page.close();
      return result;
    };
    const results = await interleave([coldLoad(stock.url, '.lanes'), coldLoad(url, '.lanes > :nth-child(3)')], 7);
    const [theirs, ours] = results.map((runs) => (key) => median(runs.map((run) => run[key])));
    const row = (label, key) => [label, ms(theirs(key)), `${ms(ours(key))} (${times(theirs(key) / ours(key))})`];
    const bytesRow = (label, key) => [label, ...[theirs, ours].map((page) => `${Math.round(page(key) / 1000)} KB`)];
    printTable(
      'Cold load at 9 Mbit/s and 60 ms',
      ['Until', 'Stock Monaco first', 'Toolwire'],
      [
        row('The lanes show', 'shown'),
        row('A keystroke reaches them', 'typed'),
        bytesRow('Gzipped before the lanes', 'shownBytes'),
        bytesRow('Gzipped before the keystroke', 'typedBytes'),
      ],
    );
  });
  stock.close();
}
