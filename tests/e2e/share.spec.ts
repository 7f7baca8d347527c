import { readFileSync } from 'node:fs';
import { SAMPLES } from '../../src/ui/decode/samples';
import { CANCEL_ORDERS } from '../../src/workspace/examples';
import { driver, expect, FORMATS, test } from '../support/page';

const [chat] = FORMATS;
const MINE = '{ name: "mine", /* a note */ params: {} }';

/** What is on the page, but for the editor's own layout and the timings. */
const screen = (page) =>
  page
    .locator('.pane.results')
    .innerText()
    .then((text) => text.replace(/\d+ ms|Copied\n/g, ''));

const VIEWS = {
  async define(app) {
    await app.open();
    await app.pasteOverAll(MINE);
    await app.page.getByLabel('Tool choice').selectOption('required');
    await app.expectLanes('tool_choice');
  },
  async run(app) {
    await app.openWith({
      view: 'run',
      setup: { ...CANCEL_ORDERS, handlers: 'const get_user_orders = () => [{ orderId: "R-" + Math.random() }]' },
    });
    await app.step(4);
    await app.edit(chat, (text) => text.replace('R-', 'EDITED-'));
    await app.step(3);
    await app.expectLanes('cancel_order');
  },
  async decode(app) {
    await app.openWith({ view: 'decode', decode: { paste: SAMPLES[1].paste } });
    await app.page.getByRole('slider').fill('3');
    await app.page.getByLabel('Result of').first().fill('sunny');
    await app.expectLanes('sunny');
  },
};

for (const [view, prepare] of Object.entries(VIEWS)) {
  test(`a link from ${view} opens the same screen in a fresh profile, and so does a reload`, async ({
    app,
    page,
    freshProfile,
  }) => {
    await prepare(app);
    await page.mouse.move(0, 0);
    const { link } = await app.share();
    await app.press('Close');
    const expected = await screen(page);
    const reader = await freshProfile(link);
    await expect.poll(() => screen(reader.page)).toBe(expected);
    await page.reload();
    await expect.poll(() => screen(page)).toBe(expected);
  });
}

test("the first example's link is under 2,000 characters, even at its answer", async ({ app }) => {
  await app.openWith({ view: 'run' });
  await app.runToAnswer();
  expect((await app.share()).link.length).toBeLessThan(2000);
});

test('a run whose arguments held a secret still reaches its answer from a link', async ({ app, freshProfile }) => {
  const tools = '{ name: "search", params: { query: { type: "string" } }, required: ["query"] }';
  await app.openWith({ view: 'run', setup: { tools, message: 'Is sk-proj-Aa1Bb2Cc3Dd4Ee5Ff6Gg7Hh8 valid?' } });
  await app.runToAnswer();
  const reader = await freshProfile((await app.share()).link);
  await reader.expectLanes(/received query.* REDACTED/);
});

test('a released link into a run reopens at its answer, with its edit', async ({ app }) => {
  await app.open(JSON.parse(readFileSync('tests/fixtures/links/v1-run.json', 'utf8')).fragment);
  await app.expectLanes('Answered');
  await expect(app.lane(chat)).toContainText('status lost');
});

test('an example, a link and a second tab each leave earlier work a click away', async ({
  app,
  page,
  context,
  site,
}) => {
  await app.open();
  await app.pasteOverAll(MINE);
  await expect.poll(app.storage).toContain('a note');

  const second = driver(await context.newPage(), site.url);
  await second.open();
  await second.expectLanes('"mine"');
  await second.pasteOverAll(MINE.replace('mine', 'theirs'));
  await expect.poll(app.storage).toContain('theirs');
  await page.reload();
  await app.expectLanes('"mine"');

  await app.press('Examples');
  await app.press(CANCEL_ORDERS.label);
  await app.expectLanes('cancel_order');
  await page.goBack();
  await app.expectLanes('"mine"');
  await second.page.goto('about:blank');
  await second.open();
  await second.expectLanes('"mine"');

  await app.openWith({});
  await app.expectLanes('get_order_status');
  await app.press('Workspaces');
  await expect(app.button('theirs')).toBeVisible();
  await app.press('mine');
  await app.expectLanes('"mine"');
});

test('the page asks before it is left with a large change unsaved', async ({ app, page }) => {
  const wouldAsk = () => page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
  await app.openWith({ setup: { handlers: `// ${'long '.repeat(30_000)}` } });
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.getByRole('combobox', { name: 'Strict' }).selectOption('Strict: off');
  expect(await wouldAsk()).toBe(true);
  await page.clock.resume();
  await expect.poll(wouldAsk).toBe(false);
});

test('a bad link gets a message and loses nothing', async ({ app, page }) => {
  await app.open();
  await app.pasteOverAll(MINE);
  for (const [fragment, words] of [
    ['#v1.q1ZKSSxJ', 'damaged or cut short'],
    ['#v9.abc', 'newer Toolwire'],
  ]) {
    await app.open(fragment);
    await expect(page.getByRole('alert').filter({ hasText: words })).toBeVisible();
    await app.expectLanes('"mine"');
  }
});

test('blocked storage is said, and the page still works', async ({ app, page }) => {
  await page.addInitScript(() => {
    const deny = () => {
      throw new DOMException('Denied', 'SecurityError');
    };
    Object.defineProperty(window, 'localStorage', { get: deny, configurable: true });
    IDBFactory.prototype.open = deny;
  });
  await app.open();
  await app.show('Run');
  await expect(page.getByText('storage is blocked')).toBeVisible();
  await app.runToAnswer();
});

test('full storage is said, and earlier work is still a click away', async ({ app, page }) => {
  await page.addInitScript(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('Full', 'QuotaExceededError');
    };
  });
  await app.open();
  await app.pasteOverAll(MINE);
  await expect(page.getByText('storage is full')).toBeVisible();
  await app.press('Examples');
  await app.press(CANCEL_ORDERS.label);
  await app.press('Workspaces');
  await app.press('mine');
  await app.expectLanes('"mine"');
});

test('code is exported for the chosen format and language', async ({ app, page }) => {
  await app.open();
  await app.press('Export code');
  await page.getByRole('dialog').getByRole('radio', { name: 'Messages' }).check();
  await page.getByRole('radio', { name: 'Python' }).check();
  await expect(page.getByRole('group', { name: 'Code' })).toContainText('from anthropic import Anthropic');
  await expect(page.getByRole('group', { name: 'Code' })).toContainText('"strict": True');
});
