import { withBrowser, workerHeap } from './browser.js';
import { toolList } from './inputs.js';
import { printTable } from './measure.js';
import { pasteAndAim } from './typing.js';

const megabytes = (bytes) => `${(bytes / 2 ** 20).toFixed(1)} MB`;

async function editHundredTimes(page) {
  await page.keyboard.type('a'.repeat(50), { delay: 30 });
  for (let key = 0; key < 50; key++) await page.keyboard.press('Backspace', { delay: 30 });
}

async function runTenTimes(page) {
  const answered = page.locator('.lanes section:last-child').getByText('Answered').first();
  for (let run = 0; run < 10; run++) {
    await page.getByRole('button', { name: 'Run to end' }).click();
    await answered.waitFor();
    await page.getByRole('button', { name: 'Start again' }).click();
    await answered.waitFor({ state: 'hidden' });
  }
}

/** The first batch loads and compiles the code, so the count starts after it. */
async function watchHeap(page, { unit, batch, total, act, worker }) {
  const session = await page.context().newCDPSession(page);
  const rows = [];
  for (let done = 0; done <= total; done += batch) {
    await act(page);
    await session.send('HeapProfiler.collectGarbage');
    const { usedSize } = await session.send('Runtime.getHeapUsage');
    rows.push([`${done} ${unit}`, megabytes(usedSize), megabytes(await workerHeap(page, worker))]);
  }
  await page.close();
  return rows;
}

export default () =>
  withBrowser(async ({ open }) => {
    const define = await open();
    await pasteAndAim(define, toolList(20));
    const edits = { unit: 'edits', batch: 100, total: 300, act: editHundredTimes, worker: 'background.worker' };
    const runs = { unit: 'runs', batch: 10, total: 50, act: runTenTimes, worker: 'schemas.worker' };
    const rows = [...(await watchHeap(define, edits)), ...(await watchHeap(await open('Run'), runs))];
    printTable('The heap after a collection', ['After', 'Page', 'Worker'], rows);
  });
