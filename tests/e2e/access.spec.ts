import AxeBuilder from '@axe-core/playwright';
import { SAMPLES } from '../../src/ui/decode/samples';
import { expect, FORMATS, test } from '../support/page';

const [chat, , anthropic] = FORMATS;
const FAULTY = '[{ name: "a.b", params: { m: { type: "object" } } }, { name: "c", params: {} }]';

async function audit({ page }) {
  await page.locator('.view-lines').last().waitFor();
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect
    .soft(
      violations.flatMap(({ id, nodes }) =>
        nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
      ),
    )
    .toEqual([]);
}

for (const colorScheme of ['light', 'dark']) {
  test.describe(`axe finds nothing, ${colorScheme}`, () => {
    test.use({ colorScheme });

    test('in Define and the dialogs', async ({ app, page }) => {
      await app.openWith({ setup: { tools: FAULTY } });
      await audit(app);
      await app.pasteOverAll('{ name: "x", params: { a: { type: "string" } } }');
      for (const dialog of ['Lessons', 'Workspaces', 'Export code', 'Share']) {
        await app.press(dialog);
        await page.getByRole('dialog').waitFor();
        await audit(app);
        await page.keyboard.press('Escape');
        await expect(app.button(dialog)).toBeFocused();
      }
      await app.pasteOverAll('{ broken');
      await audit(app);
    });

    test('in Run', async ({ app, page }) => {
      await app.open('#lesson.streaming');
      await app.expectLanes('Streamed reply');
      await page.getByRole('radio', { name: 'Handlers' }).check();
      await audit(app);
      await app.step();
      await audit(app);
      await app.runToAnswer();
      await page.getByRole('radio', { name: 'Live' }).check();
      await audit(app);
      await app.press('Start again');
      await app.press('Edit', app.lane(chat));
      await audit(app);
    });

    test('in Decode', async ({ app }) => {
      await app.openWith({ view: 'decode' });
      await audit(app);
      for (const { label } of SAMPLES) {
        await app.press('Samples');
        await app.press(label);
        await expect(app.lane(chat).or(app.page.getByRole('slider', { name: 'Request' }))).toBeVisible();
        await audit(app);
      }
    });
  });
}

test('the views, the steps and the panes work by keyboard', async ({ app, page }) => {
  await app.open();
  await page.keyboard.press('Tab');
  await page.keyboard.press('ArrowRight');
  await expect(page.getByRole('tab', { name: 'Run' })).toBeFocused();
  const separator = page.getByRole('separator');
  await app.expectLanes('Where is my order');
  await separator.focus();
  await page.keyboard.press('ArrowRight');
  await expect(separator).toHaveAttribute('aria-valuenow', '30');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Shift+ArrowRight');
  await app.expectLanes('Answered');
});

test('at 360 px the lanes become tabs, and nothing scrolls sideways', async ({ app, page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await app.openWith({ setup: { tools: FAULTY }, decode: { paste: SAMPLES[2].paste } });
  for (const view of ['Define', 'Run', 'Decode']) {
    await app.show(view);
    await page.getByRole('radio', { name: anthropic.name }).check();
    await expect(app.lane(anthropic)).toBeVisible();
    await expect(app.lane(chat)).toBeHidden();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  }
});
