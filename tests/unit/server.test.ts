import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { serveFolder } from '../../src/cli/serve';

it('serves a site that is rebuilt while it runs', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'toolwire-'));
  writeFileSync(join(folder, 'old.js'), 'old');
  const server = await serveFolder(folder, 0);
  onTestFinished(() => {
    server.close();
    rmSync(folder, { recursive: true });
  });
  const site = `http://127.0.0.1:${server.address().port}/`;

  rmSync(join(folder, 'old.js'));
  writeFileSync(join(folder, 'new.js'), 'new');

  expect((await fetch(`${site}old.js`)).status).toBe(404);
  expect(await (await fetch(`${site}new.js`)).text()).toBe('new');
});
