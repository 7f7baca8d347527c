import { readyToPaste, startClock, stopped, withBrowser } from './browser.js';
import { pythonTools, toolList, zodTools } from './inputs.js';
import { median, ms, printTable, quantile } from './measure.js';

const KEYS = 'abcdefghij'.repeat(5);

// Each has the first tool's name on its third line, two characters from the end.
const INPUTS = [
  ['1 in JSON', toolList(1)],
  ['128 in JSON', toolList(128)],
  ['20 in Zod', zodTools(20)],
  ['20 in Python', pythonTools(20)],
];

export default () =>
  withBrowser(async ({ open }) => {
    const rows = [];
    for (const [tools, text] of INPUTS) {
      const page = await open();
      await (
        await readyToPaste(page, text)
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
