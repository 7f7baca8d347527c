import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { svelte } from '@sveltejs/vite-plugin-svelte';
import type { Plugin } from 'vite';

const plainIcons: Plugin = {
  name: 'plain-icons',
  enforce: 'pre',
  resolveId: {
    filter: { id: /\/Icon\.svelte$/ },
    handler: (_id, importer) => (importer?.includes('@lucide') ? resolve('src/ui/parts/Icon.svelte') : null),
  },
};

/** Compiles the components, alike for the page's code and for its HTML. */
export const components = (): Plugin[] => [
  plainIcons,
  ...svelte({
    configFile: false,
    compilerOptions: { runes: true, discloseVersion: false, cssHash: ({ hash, filename }) => `s${hash(filename)}` },
  }),
];

// Live mode may call any server that the user names. Nothing may be evaluated, framed or loaded from elsewhere.
const POLICY = [
  "default-src 'none'",
  "worker-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "font-src 'self' data:",
  "img-src 'self' data:",
  "connect-src 'self' https: http:",
  "base-uri 'none'",
  "form-action 'none'",
];

const INLINE_SCRIPT = /<script>(.*?)<\/script>/gs;

/** Comes after the plugins that write to the page, because it allows the scripts there by their hashes. */
export const contentSecurityPolicy = (): Plugin => ({
  name: 'content-security-policy',
  apply: 'build',
  transformIndexHtml: {
    order: 'post',
    handler(html) {
      const hashes = Array.from(
        html.matchAll(INLINE_SCRIPT),
        ([, script = '']) => `'sha256-${createHash('sha256').update(script).digest('base64')}'`,
      );
      const content = [...POLICY, ["script-src 'self'", ...hashes].join(' ')].join('; ');
      return [{ tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content }, injectTo: 'head-prepend' }];
    },
  },
});

function workerFiles(files: string[]): Record<string, string> {
  const build = createHash('sha256').update(files.join()).digest('hex').slice(0, 12);
  const head = `const FILES = ${JSON.stringify(files)};\nconst BUILD = '${build}';\n`;
  return {
    'sw.js': head + readFileSync('src/offline-worker.js', 'utf8'),
    'mockServiceWorker.js': readFileSync(createRequire(import.meta.url).resolve('msw/mockServiceWorker.js'), 'utf8'),
  };
}

/** Serves the service worker in development, with nothing to cache, and emits it with the build's files. */
export const serviceWorker = (): Plugin => ({
  name: 'service-worker',
  enforce: 'post',
  configureServer(server) {
    for (const [name, source] of Object.entries(workerFiles([]))) {
      server.middlewares.use(`/${name}`, (_request, response) =>
        response.setHeader('content-type', 'text/javascript').end(source),
      );
    }
  },
  generateBundle(_options, bundle) {
    const assets = Object.keys(bundle).filter((name) => name.startsWith('assets/'));
    for (const [fileName, source] of Object.entries(workerFiles(['./', 'icon.svg', ...assets.sort()]))) {
      this.emitFile({ type: 'asset', fileName, source });
    }
  },
});
