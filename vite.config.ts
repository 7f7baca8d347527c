import { fileURLToPath } from 'node:url';
import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vitest/config';
import { firstPage } from './scripts/first-page.ts';
import { contentSecurityPolicy, serviceWorker } from './scripts/vite-plugins.ts';

export default defineConfig(({ mode }) => ({
  base: './',
  plugins: [svelte({ configFile: false }), firstPage(), contentSecurityPolicy(), serviceWorker()],
  resolve: {
    alias:
      mode === 'test'
        ? []
        : [{ find: 'tough-cookie', replacement: fileURLToPath(new URL('src/mock/no-cookies.ts', import.meta.url)) }],
  },
  worker: { format: 'es' },
  // Found late, these would make the development server reload the page.
  optimizeDeps: { entries: ['index.html', 'src/**/*.worker.ts'], exclude: ['@jitl/quickjs-wasmfile-release-sync'] },
  build: {
    chunkSizeWarningLimit: 4000,
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    license: { fileName: 'licenses.md' },
    rolldownOptions: {
      output: {
        // One file for the first paint: every further request would cost a round trip.
        codeSplitting: { groups: [{ name: 'first', tags: ['$initial'] }] },
      },
    },
  },
  test: { include: ['tests/**/*.test.ts'], testTimeout: 30_000 },
}));
