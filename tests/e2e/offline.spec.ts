import sirv from 'sirv';
import { driver, expect, test } from '../support/page';
import { listen } from '../support/servers';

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
