#!/usr/bin/env node
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import sirv from 'sirv';

const HOST = '127.0.0.1';
const DEFAULT_PORT = '4830';
const SITE = fileURLToPath(new URL('../dist', import.meta.url));

const HELP = `Usage: toolwire [--port <number>]

Serves the Toolwire playground on ${HOST}, for this machine only.

  -p, --port <number>  the port to use (default ${DEFAULT_PORT}; 0 picks a free one)
  -h, --help           show this help`;

function fail(message) {
  console.error(`toolwire: ${message}`);
  process.exit(1);
}

function readOptions() {
  try {
    return parseArgs({
      options: { port: { type: 'string', short: 'p', default: DEFAULT_PORT }, help: { type: 'boolean', short: 'h' } },
    }).values;
  } catch (error) {
    return fail(`${error.message}\n\n${HELP}`);
  }
}

function serve(port) {
  if (!/^\d+$/.test(port) || Number(port) > 65535) fail(`--port takes a number from 0 to 65535, not "${port}".`);
  if (!existsSync(SITE)) fail('the site is not built. Run "npm run build" in the checkout.');
  // With `dev`, each file is looked up when it is asked for, so the site can be rebuilt while it is served.
  const files = sirv(SITE, { etag: true, dev: true });
  const server = createServer((request, response) => {
    // A file can be removed between the look-up and the read.
    response.on('pipe', (file) => file.on('error', () => response.destroy()));
    files(request, response);
  });
  server.on('error', (error) =>
    fail(error.code === 'EADDRINUSE' ? `port ${port} is in use. Choose another with --port.` : error.message),
  );
  server.listen(Number(port), HOST, () => console.log(`Toolwire is at http://${HOST}:${server.address().port}/`));
}

const { port, help } = readOptions();
if (help) console.log(HELP);
else serve(port);
