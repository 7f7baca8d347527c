import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sirv from 'sirv';
import { driver, expect, serveSite, test } from '../support/page';
import { listen } from '../support/servers';

test.use({ serviceWorkers: 'allow' });

test('it works offline after one visit, and a new deployment replaces it without losing work', async ({
  page,
  context,
}) => {
  const folder = mkdtempSync(join(tmpdir(), 'site-'));
  cpSync('dist', folder, { recursive: true });
  const site = await serveSite(folder);
  const app = driver(page, site.url);
  const rewrite = (file, from, to) =>
    writeFileSync(join(folder, file), readFileSync(join(folder, file), 'utf8').replace(from, to));
  const cacheNames = () => page.evaluate(() => caches.keys());
  await app.open();
  await app.pasteOverAll('{ name: "mine", params: {} }');
  await page.waitForFunction(() => navigator.serviceWorker.controller);

  rewrite('index.html', '<title>Toolwire', '<title>Newer');
  rewrite('sw.js', "BUILD = '", "BUILD = 'newer");
  await page.reload();
  await expect(page).toHaveTitle('Newer');
  await page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    while (registration.installing ?? registration.waiting) await new Promise((resolve) => setTimeout(resolve, 50));
  });
  expect((await cacheNames()).at(-1)).toContain('newer');

  site.close();
  await context.setOffline(true);
  await page.reload();
  await expect(page).toHaveTitle('Newer');
  await app.expectLanes('"mine"');
  await app.show('Run');
  await app.pasteOverAll('const mine = () => "from the sandbox"');
  await app.runToAnswer('from the sandbox');
  rmSync(folder, { recursive: true });
});

test('a file that fails during the first visit does not end offline use', async ({ page, context }) => {
  const files = sirv('dist', { dev: true });
  let failures = 0;
  const server = await listen(({ url }, response, request) => {
    if (!url.endsWith('.wasm') || failures >= 2) return files(request, response);
    failures++;
    response.writeHead(503).end();
  });
  const app = driver(page, `${server.origin}/`);
  await app.open();
  await expect.poll(() => failures).toBe(2);
  await page.reload();
  await page.waitForFunction(() => navigator.serviceWorker.controller);

  server.close();
  await context.setOffline(true);
  await page.reload();
  await app.expectLanes('get_order_status');
});
