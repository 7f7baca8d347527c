import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';

it('serves a site that is rebuilt while it runs', async () => {
  const root = mkdtempSync(join(tmpdir(), 'toolwire-'));
  cpSync('bin', join(root, 'bin'), { recursive: true });
  cpSync('package.json', join(root, 'package.json'));
  symlinkSync(resolve('node_modules'), join(root, 'node_modules'), 'junction');
  mkdirSync(join(root, 'dist'));
  writeFileSync(join(root, 'dist/old.js'), 'old');
  const server = spawn(process.execPath, [join(root, 'bin/toolwire.js'), '--port', '0']);
  onTestFinished(() => {
    server.kill();
    rmSync(root, { recursive: true });
  });
  const [site] = /http:\S+/.exec(String(await once(server.stdout, 'data')));

  rmSync(join(root, 'dist/old.js'));
  writeFileSync(join(root, 'dist/new.js'), 'new');

  expect((await fetch(`${site}old.js`)).status).toBe(404);
  expect(await (await fetch(`${site}new.js`)).text()).toBe('new');
});
