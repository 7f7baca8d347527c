import { defineConfig } from 'vite';

// The library and the command, for Node. All that they need is bundled, so the package has no dependencies.
export default defineConfig({
  publicDir: false,
  ssr: { noExternal: true, resolve: { mainFields: ['module', 'main'] } },
  build: {
    ssr: true,
    outDir: 'lib',
    target: 'node20',
    minify: true,
    license: { fileName: 'licenses.md' },
    rolldownOptions: {
      input: { index: 'src/core/index.ts', cli: 'src/cli/main.ts' },
      output: { entryFileNames: '[name].js', chunkFileNames: '[name]-[hash].js' },
    },
  },
});
