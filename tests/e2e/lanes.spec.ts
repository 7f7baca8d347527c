import { loadFormats } from '../../src/core/formats';
import { expect, test } from '../support/page';

const CHOSEN = ['Chat Completions', 'Messages', 'Gemini', 'Converse'];
/** Words that only the code of the two hidden formats has. */
const OWN_WORDS = (await loadFormats(['gemini', 'bedrock'])).map(({ traits }) => traits.tool);

// The service worker keeps every file for offline use, once the page has all that it needs.
test.use({ viewport: { width: 1280, height: 720 } });

const expectChosen = ({ page }) => expect(page.locator('.lanes h2')).toHaveText(CHOSEN);

test('lanes can be hidden and added, stay readable, and last through a reload and a link', async ({
  app,
  page,
  freshProfile,
}) => {
  const scripts = [];
  page.on('response', (response) => response.url().endsWith('.js') && scripts.push(response.text().catch(() => '')));
  const fetchedWords = async () => {
    const code = (await Promise.all(scripts)).join().replaceAll('\\`', '`');
    return OWN_WORDS.filter((words) => code.includes(words));
  };
  const lastOfAll = page.waitForResponse(/ShareDialog.*\.js/);
  await app.open();
  await lastOfAll;
  expect(await fetchedWords()).toEqual([]);

  await app.press('Lanes');
  await page.getByRole('checkbox', { name: 'Responses' }).uncheck();
  for (const name of ['Gemini', 'Converse']) await page.getByRole('checkbox', { name }).check();
  await page.keyboard.press('Escape');
  await expectChosen(app);
  expect(await fetchedWords()).toEqual(OWN_WORDS);

  await app.press('Examples');
  await app.press('List and cancel orders: two tools');
  for (const name of CHOSEN.toReversed()) {
    await page.getByRole('radio', { name }).click();
    await expect(app.lane({ name })).toBeInViewport({ ratio: 0.99 });
    await expect(app.lane({ name })).toContainText('get_user_orders');
    expect((await app.lane({ name }).boundingBox()).width).toBeGreaterThanOrEqual(240);
    expect(await app.copy({ name })).toContain('cancel_order');
  }

  await page.reload();
  await expectChosen(app);
  await expectChosen(await freshProfile((await app.share()).link));
  await app.press('Close');

  await page.setViewportSize({ width: 360, height: 760 });
  await page.getByRole('radio', { name: 'Converse' }).check();
  expect(await app.copy({ name: 'Converse' })).toContain('toolSpec');
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});
