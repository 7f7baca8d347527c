import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { firstPage } from './scripts/first-page.ts';
import { components, contentSecurityPolicy, serviceWorker } from './scripts/vite-plugins.ts';

export default defineConfig(({ mode }) => ({
  base: './',
  plugins: [components(), firstPage(), contentSecurityPolicy(), serviceWorker()],
  resolve: {
    alias:
      mode === 'test'
        ? []
        : [{ find: 'tough-cookie', replacement: fileURLToPath(new URL('src/mock/no-cookies.ts', import.meta.url)) }],
  },
  // A worker may hold from its start what the page loads later.
  worker: { format: 'es', rolldownOptions: { checks: { ineffectiveDynamicImport: false, bundlerTimings: false } } },
  // Found late, these would make the development server reload the page.
  optimizeDeps: { entries: ['index.html', 'src/**/*.worker.ts'], exclude: ['@jitl/quickjs-wasmfile-release-sync'] },
  build: {
    chunkSizeWarningLimit: 4000,
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    license: { fileName: 'licenses.md' },
    rolldownOptions: {
      checks: { bundlerTimings: false },
      // Svelte does not say so itself, and the parts that only later views use would join the first load.
      treeshake: {
        moduleSideEffects: [{ test: /svelte\/src\/(reactivity|internal\/client\/dom)\//, sideEffects: false }],
      },
    },
  },
  test: { include: ['tests/**/*.test.ts'], testTimeout: 30_000, maxWorkers: '100%' },
}));
