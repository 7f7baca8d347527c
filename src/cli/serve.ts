import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { readArguments, UsageError } from './options';

const HOST = '127.0.0.1';
const DEFAULT_PORT = '4830';

const USAGE = `Usage: toolwire [--port <number>]
       toolwire check [FILE…] [options]

By itself, it serves the Toolwire playground on ${HOST}, for this machine only.

  -p, --port <number>  the port to use (default ${DEFAULT_PORT}; 0 picks a free one)
  -h, --help           show this help

"toolwire check --help" tells how to check files.`;

export async function serveFolder(folder: string, port: number): Promise<Server> {
  // With `dev`, each file is looked up when it is asked for, so the site can be rebuilt while it is served.
  const files = sirv(folder, { etag: true, dev: true });
  const server = createServer((request, response) => {
    // A file can be removed between the look-up and the read.
    response.on('pipe', (file) => file.on('error', () => response.destroy()));
    files(request, response);
  });
  await once(server.listen(port, HOST), 'listening').catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'EADDRINUSE' ? new Error(`port ${port} is in use. Choose another with --port.`) : error;
  });
  return server;
}

export async function serve(args: string[]): Promise<void> {
  const options = {
    port: { type: 'string', short: 'p', default: DEFAULT_PORT },
    help: { type: 'boolean', short: 'h' },
  } as const;
  const { port, help } = readArguments({ args, options }, USAGE).values;
  if (help) return console.log(USAGE);
  if (!/^\d+$/.test(port) || Number(port) > 65535)
    throw new UsageError(`--port takes a number from 0 to 65535, not "${port}".`, USAGE);
  // The built command is in `lib`, beside the site.
  const site = fileURLToPath(new URL(/* @vite-ignore */ '../dist', import.meta.url));
  if (!existsSync(site)) throw new Error('the site is not built. Run "npm run build" in the checkout.');
  const server = await serveFolder(site, Number(port));
  console.log(`Toolwire is at http://${HOST}:${(server.address() as AddressInfo).port}/`);
}
