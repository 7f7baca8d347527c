import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { driver, expect, test } from '../support/page';

const MINE = '{ name: "mine", params: {} }';

const wouldAsk = (page) => page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));

/** Gives the size of all stored drafts, after adding `draft` under the id `old` if there is one. */
const storedSize = (page, draft) =>
  page.evaluate(
    (added) =>
      new Promise((resolve) => {
        const opening = indexedDB.open('toolwire-drafts');
        opening.onupgradeneeded = () => opening.result.createObjectStore('drafts');
        opening.onsuccess = () => {
          const store = opening.result.transaction('drafts', 'readwrite').objectStore('drafts');
          if (added) store.put(added, 'old');
          const all = store.getAll();
          store.transaction.oncomplete = () => resolve(JSON.stringify(all.result).length);
        };
      }),
    draft,
  );

async function savedFile(app) {
  const [download] = await Promise.all([app.page.waitForEvent('download'), app.press('Save as a file')]);
  return readFileSync(await download.path(), 'utf8');
}

test('a paste with a 5 MB attachment is saved once for all tabs, and shared as a file', async ({
  app,
  page,
  context,
  site,
}) => {
  const source = { type: 'base64', media_type: 'image/png', data: randomBytes(3_900_000).toString('base64') };
  const paste = JSON.stringify({ model: 'm', messages: [{ role: 'user', content: [{ type: 'image', source }] }] });
  await app.openWith({ view: 'decode' });
  await app.pasteOverAll(paste);
  // The browser may compress what it stores.
  await expect.poll(() => storedSize(page)).toBeGreaterThan(paste.length * 0.7);
  await app.press('Share');
  await expect(page.getByRole('dialog')).toContainText('too large for a link');
  expect(JSON.parse(await savedFile(app)).workspace.decode.paste === paste).toBe(true);

  const second = driver(await context.newPage(), site.url);
  await second.open();
  await second.show('Define');
  await expect.poll(() => wouldAsk(second.page)).toBe(false);
  expect(await storedSize(page)).toBeLessThan(paste.length * 1.1);
  await second.pasteOverAll(MINE);
  await expect.poll(() => wouldAsk(second.page)).toBe(false);
  await second.press('Workspaces');
  await second.press('Delete');
  await second.press('Delete permanently');
  await expect(second.page.getByRole('dialog').getByRole('listitem')).toHaveCount(1);
  await second.page.reload();
  await second.show('Decode');
  await expect(second.page.getByText(source.data.slice(0, 40)).first()).toBeVisible();
});

test('a failed save says its cause, offers the file and holds the page until a save works', async ({ app, page }) => {
  await page.addInitScript(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...args) {
      if (!window.isMended) throw new DOMException('The disk is gone', 'UnknownError');
      return put.apply(this, args);
    };
  });
  await page.route('**/LessonsDialog*', (route) => route.fulfill({ status: 404 }));
  await page.addInitScript(() => (navigator.serviceWorker.register = () => Promise.reject()));
  await app.open();
  await app.pasteOverAll(MINE);
  await expect(page.getByText('The disk is gone')).toBeVisible();
  expect(await wouldAsk(page)).toBe(true);
  expect(await savedFile(app)).toContain('mine');
  await app.press('Lessons');
  await expect(page.getByText('could not be loaded')).toContainText('Your work is not saved');

  await page.evaluate(() => (window.isMended = true));
  await app.pasteOverAll(`${MINE} `);
  await expect(page.getByText('The disk is gone')).toBeHidden();
  expect(await wouldAsk(page)).toBe(false);
});

test('Workspaces tells work apart, and does not offer to delete what is on screen', async ({ app, context, site }) => {
  await app.open();
  await app.pasteOverAll(MINE);
  await expect.poll(app.storage).toContain('mine');
  await app.openWith({});
  await app.expectLanes('get_order_status');
  await app.pasteOverAll(`${MINE} // again`);
  await expect.poll(app.storage).toContain('again');

  const second = driver(await context.newPage(), site.url);
  await second.open();
  await second.press('Workspaces');
  await expect(second.page.getByRole('dialog').getByRole('listitem')).toHaveText([
    /^mine Where.*Open\s*$/,
    /^mine \(2\).*Delete\s*$/,
  ]);
});

test('a draft of version 1 opens whole', async ({ app, page }) => {
  const { workspace } = JSON.parse(readFileSync('tests/fixtures/links/v1-run.json', 'utf8'));
  await app.open();
  await storedSize(page, { version: 1, revision: 3, workspace, isMasked: false });
  await page.evaluate(() => localStorage.setItem('toolwire.latest', 'old'));
  await page.goto('about:blank');
  await app.open();
  await app.expectLanes('Answered');
  await expect(page.getByText('status lost').first()).toBeVisible();
});

test('a notice goes when the user moves on', async ({ app, page }) => {
  await app.open('#v1.q1ZKSSxJ');
  await expect(page.getByText('damaged or cut short')).toBeVisible();
  await app.pasteOverAll(MINE);
  await expect(page.getByText('damaged or cut short')).toBeHidden();
});
