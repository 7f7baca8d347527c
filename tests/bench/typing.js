import { readyToPaste, startClock, stopped, withBrowser } from './browser.js';
import { toolList } from './inputs.js';
import { median, ms, printTable, quantile } from './measure.js';

const KEYS = 'abcdefghij'.repeat(5);

export default () =>
  withBrowser(async ({ open }) => {
    const rows = [];
    for (const tools of [1, 128]) {
      const page = await open();
      await (
        await readyToPaste(page, toolList(tools))
      )();
      await page.keyboard.press('ControlOrMeta+Home');
      for (const key of ['ArrowDown', 'ArrowDown', 'End', 'ArrowLeft', 'ArrowLeft']) await page.keyboard.press(key);
      await page.waitForTimeout(1500);
      const samples = [];
      for (const [index, key] of [...KEYS].entries()) {
        await startClock(page, '.lanes section:last-child .code', `tool_0${KEYS.slice(0, index + 1)}`);
        await page.keyboard.press(key);
        samples.push(await stopped(page));
        await page.waitForTimeout(120);
      }
      rows.push([tools, ms(median(samples)), ms(quantile(samples, 0.95))]);
      await page.close();
    }
    printTable('Keystroke in Monaco to the lanes', ['Tools', 'Median', '95th percentile'], rows);
  });
