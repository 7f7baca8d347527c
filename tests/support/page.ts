import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { test as base, expect } from '@playwright/test';
import sirv from 'sirv';
import { ORDER_STATUS } from '../../src/workspace/examples';
import { FORMATS } from './formats';
import { listen } from './servers';

export { expect, FORMATS };

const SUB_PATH = '/some/where/';

/** Serves a build from a sub-path, as a project page would be. */
export async function serveSite(folder = 'dist') {
  const files = sirv(folder, { dev: true });
  const server = await listen(({ url }, response, request) => {
    if (!url.startsWith(SUB_PATH)) return response.writeHead(404).end();
    request.url = url.slice(SUB_PATH.length - 1);
    files(request, response);
  });
  return { ...server, url: server.origin + SUB_PATH };
}

/** The page, in the words of someone using it. */
export function driver(page, url) {
  const button = (name, within = page) => within.getByRole('button', { name, exact: true });
  const lane = ({ name }) => page.getByRole('region', { name, exact: true });
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  const app = {
    page,
    button,
    lane,
    async open(fragment = '') {
      await page.goto(url + fragment);
      await expect(page.getByRole('tabpanel')).not.toBeEmpty();
    },
    openWith: (state) =>
      app.open(
        `#v1.${deflateRawSync(JSON.stringify({ ...state, setup: { ...ORDER_STATUS, ...state.setup } })).toString('base64url')}`,
      ),
    press: (name, within) => button(name, within).click(),
    show: (name) => page.getByRole('tab', { name }).click(),
    async pasteOverAll(text) {
      await page.locator('.view-lines').last().click();
      await page.keyboard.press('ControlOrMeta+A');
      await page.evaluate((pasted) => {
        const event = new ClipboardEvent('paste', {
          clipboardData: new DataTransfer(),
          bubbles: true,
          cancelable: true,
        });
        event.clipboardData.setData('text/plain', pasted);
        document.activeElement.dispatchEvent(event);
      }, text);
    },
    async copy(format) {
      await app.press('Copy', lane(format));
      return clipboard();
    },
    json: async (format) => JSON.parse(await app.copy(format)),
    async edit(format, change) {
      const before = await app.copy(format);
      await app.press('Edit', lane(format));
      await page.locator('dialog .view-lines').waitFor();
      await app.pasteOverAll(change(before));
      await app.press('Apply');
    },
    async expectLanes(text) {
      for (const format of FORMATS) await expect(lane(format)).toContainText(text);
    },
    idle: () => expect(button('Stop')).toBeHidden(),
    async step(times = 1) {
      for (let count = 0; count < times; count++) await app.press('Next step');
      await app.idle();
    },
    async runToAnswer(text = 'Answered') {
      await app.press('Run to end');
      await app.expectLanes(text);
      await app.idle();
    },
    async share() {
      await app.press('Share');
      await expect(page.getByRole('dialog')).toContainText('Link copied');
      return app.copiedLink();
    },
    async copiedLink() {
      const link = await clipboard();
      return { link, state: () => inflateRawSync(Buffer.from(link.split(/#v\d+\./)[1], 'base64url')).toString() };
    },
    /** Gives a lane a server before it gives it a key, so that no key is ever set beside a hosted address. */
    async connect(format, { baseUrl, key, model }) {
      await page.getByRole('radio', { name: 'Live' }).check();
      const form = page.getByRole('group', { name: `${format.name} server` });
      if (!(await form.isVisible())) await page.locator('summary', { hasText: format.name }).click();
      await form.getByLabel('Base URL').fill(baseUrl);
      await form.getByLabel('Key').fill(key);
      if (model) await form.getByLabel('Model', { exact: true }).fill(model);
      return form;
    },
    /** Everything that the site has stored, as text. */
    storage: async () => JSON.stringify(await page.context().storageState({ indexedDB: true })),
  };
  return app;
}

/** Chromium itself logs each request that fails, and several tests fail one on purpose. */
const NETWORK_LOG = /Failed to load resource|CORS policy|net::ERR/;

export const test = base.extend({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads the fixtures needed from this pattern
    async ({}, use) => {
      const site = await serveSite();
      await use(site);
      site.close();
    },
    { scope: 'worker' },
  ],
  async app({ page, site }, use) {
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.stack));
    page.on(
      'console',
      (message) => message.type() === 'error' && !NETWORK_LOG.test(message.text()) && errors.push(message.text()),
    );
    await use(driver(page, site.url));
    expect(errors).toEqual([]);
  },
  /** Opens a link in a profile that has never seen the site. */
  async freshProfile({ browser }, use) {
    const context = await browser.newContext();
    await use(async (link) => {
      const app = driver(await context.newPage(), link);
      await app.open();
      return app;
    });
    await context.close();
  },
});
