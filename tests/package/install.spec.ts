import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@playwright/test';
import { driver } from '../support/page';

const npm = (args, cwd) => execFileSync('npm', args, { cwd, encoding: 'utf8' });

const SOURCES = {
  tarball: (folder) => join(folder, npm(['pack', '--silent', '--pack-destination', folder]).trim().split('\n').at(-1)),
  'git URL': () => `git+${pathToFileURL(process.cwd())}`,
};

for (const [name, sourceIn] of Object.entries(SOURCES)) {
  test(`installed from the ${name}, npx toolwire serves the page`, async ({ page }) => {
    const folder = mkdtempSync(join(tmpdir(), 'toolwire-'));
    const run = (...args) => spawnSync('npx', ['--no', '--', 'toolwire', ...args], { cwd: folder, encoding: 'utf8' });
    npm(['install', '--prefix', folder, sourceIn(folder)], folder);
    expect(
      readdirSync(join(folder, 'node_modules')).filter((entry) => !entry.startsWith('.')).length,
    ).toBeLessThanOrEqual(5);
    expect(run('--help').stdout).toContain('--port');

    const server = spawn(join(folder, 'node_modules/.bin/toolwire'), ['--port', '0']);
    try {
      const [url, port] = /http:\/\/127\.0\.0\.1:(\d+)\//.exec(await once(server.stdout, 'data'));
      expect(run('--port', port)).toMatchObject({
        status: 1,
        stderr: expect.stringContaining(`port ${port} is in use`),
      });
      const app = driver(page, url);
      await app.open();
      await app.show('Run');
      await app.runToAnswer('status shipped');
    } finally {
      server.kill();
      rmSync(folder, { recursive: true });
    }
  });
}
