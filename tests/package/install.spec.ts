import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@playwright/test';
import { driver } from '../support/page';

const npm = (args, cwd) => execFileSync('npm', args, { cwd, encoding: 'utf8' });

const SOURCES = {
  tarball: (folder) => join(folder, npm(['pack', '--silent', '--pack-destination', folder]).trim().split('\n').at(-1)),
  'git URL': () => `git+${pathToFileURL(process.cwd())}`,
};

const BROKEN_REQUEST = resolve('tests/fixtures/cases/request-chat-orphan-result-after-trim.txt');

const PROGRAM = `import { decode, readTools, translate } from 'toolwire';
const request = '{"model":"gpt-5","messages":[{"role":"user","content":"Hello"}]}';
const { items } = await decode(request);
const { path } = await translate(request, { to: 'gemini', model: 'gemini-2.5-pro' });
const { tools } = await readTools('def add(a: int): ...');
console.log(items[0]?.kind, path, tools[0]?.name.toUpperCase());`;

/** Type-checks and compiles a program that uses the library, and runs it. */
function useLibrary(folder) {
  writeFileSync(join(folder, 'use.mts'), PROGRAM);
  const node = (...args) => execFileSync(process.execPath, args, { cwd: folder, encoding: 'utf8' });
  node(resolve('node_modules/typescript/bin/tsc'), '--strict', '--module', 'nodenext', 'use.mts');
  return node('use.mjs');
}

for (const [name, sourceIn] of Object.entries(SOURCES)) {
  test(`installed from the ${name}, the command, the library and the page work`, async ({ page }) => {
    const folder = mkdtempSync(join(tmpdir(), 'toolwire-'));
    const run = (...args) => spawnSync('npx', ['--no', '--', 'toolwire', ...args], { cwd: folder, encoding: 'utf8' });
    npm(['install', '--prefix', folder, sourceIn(folder)], folder);
    expect(
      readdirSync(join(folder, 'node_modules')).filter((entry) => !entry.startsWith('.')).length,
    ).toBeLessThanOrEqual(5);
    expect(run('--help').stdout).toContain('--port');
    expect(run('check', BROKEN_REQUEST)).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/:\d+:\d+: error: /),
    });
    expect(useLibrary(folder)).toMatch(/^request \S+gemini-2.5-pro:generateContent ADD/);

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
