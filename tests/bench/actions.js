import { startClock, stopped, withBrowser } from './browser.js';
import { median, ms, printTable } from './measure.js';

const ROUNDS = 5;
const LAST_LANE = '.lanes section:last-child';

export default () =>
  withBrowser(async ({ open }) => {
    const samples = new Map();
    for (let round = 0; round < ROUNDS; round++) {
      const page = await open('Run');
      const press = (name) => () => page.getByRole('button', { name, exact: true }).click();
      const time = async (label, selector, text, act) => {
        await startClock(page, selector, text);
        await act();
        samples.set(label, [...(samples.get(label) ?? []), await stopped(page)]);
        await page.waitForTimeout(300);
      };
      await page.waitForTimeout(1000);
      await time('Step to the first mock reply', LAST_LANE, 'tool_use', press('Next step'));
      await time('Step to Normalise', LAST_LANE, 'stop signal', press('Next step'));
      await time('Step to Validate', LAST_LANE, 'valid', press('Next step'));
      await time('Step to Run tool', LAST_LANE, 'shipped', press('Next step'));
      await time('Back', LAST_LANE, 'valid', press('Back'));
      await time('Share', 'dialog', 'Link copied', press('Share'));
      const link = await page.evaluate(() => navigator.clipboard.readText());
      await press('Close')();
      await time('Export', 'dialog', 'import OpenAI', press('Export code'));
      await press('Close')();
      await page.getByRole('checkbox', { name: 'Stream' }).check();
      await press('Start again')();
      await press('Next step')();
      await page.locator(LAST_LANE).getByRole('slider').waitFor();
      await page.waitForTimeout(1000);
      await time('Scrub', LAST_LANE, '3 of', () => page.getByRole('slider').last().fill('3'));
      await time('Open a link to that step', LAST_LANE, 'valid', () => page.goto(link));
      await page.close();
    }
    printTable(
      'One action on the first example',
      ['Action', 'Median'],
      [...samples].map(([label, values]) => [label, ms(median(values))]),
    );
  });
