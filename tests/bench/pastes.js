import { readyToPaste, startClock, stopped, withBrowser, workerHeap } from './browser.js';
import { history, PASTES } from './inputs.js';
import { ms, printTable, times } from './measure.js';
import { makeArguments, STREAMS } from './stream-inputs.js';

async function measurePaste(open, text) {
  const page = await open('Decode');
  const paste = await readyToPaste(page, text);
  const idle = await workerHeap(page, 'decoder.worker');
  await page.evaluate(() => {
    window.longest = 0;
    new PerformanceObserver((list) =>
      list.getEntries().forEach(({ duration }) => (window.longest = Math.max(window.longest, duration))),
    ).observe({ type: 'longtask' });
  });
  await startClock(page, '[aria-label=Verdict]', 'call');
  await paste();
  const time = await stopped(page);
  await page.getByRole('group', { name: 'What it holds' }).waitFor({ timeout: 60_000 });
  // The draft is saved a little later, and that counts too.
  await page.waitForTimeout(1000 + text.length / 5000);
  const result = {
    time,
    longest: await page.evaluate(() => window.longest),
    heap: (await workerHeap(page, 'decoder.worker')) - idle,
  };
  await page.close();
  return result;
}

const longestOf = (results) => {
  const longest = Math.max(...results.map((result) => result.longest));
  return longest > 0 ? ms(longest) : 'under 50 ms';
};

export default () =>
  withBrowser(async ({ open }) => {
    const rows = [];
    for (const { name, ofSize } of PASTES) {
      const results = [];
      for (const bytes of [1e5, 1e6, 1e7]) results.push(await measurePaste(open, ofSize(bytes)));
      const [, medium, large] = results;
      rows.push([
        name,
        ...results.map(({ time }) => ms(time)),
        times(large.time / medium.time),
        times(large.heap / medium.heap),
        longestOf(results),
      ]);
    }
    printTable(
      'Paste to verdict',
      ['Written as', '100 KB', '1 MB', '10 MB', 'Time, 10 MB to 1', 'Memory, 10 MB to 1', 'Longest task'],
      rows,
    );

    const shapes = [
      ['50,000 events', (tenths) => STREAMS.anthropic(makeArguments(60_000 * tenths))],
      ['500 messages', (tenths) => JSON.stringify(history(tenths === 1 ? 52 : 500), null, 2)],
    ];
    const shapeRows = [];
    for (const [name, make] of shapes) {
      const results = [await measurePaste(open, make(1)), await measurePaste(open, make(10))];
      shapeRows.push([name, ...results.map(({ time }) => ms(time)), longestOf(results)]);
    }
    printTable('Long streams and histories', ['Paste', 'A tenth of it', 'All of it', 'Longest task'], shapeRows);
  });
