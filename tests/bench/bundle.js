import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'vite';

/** Builds the parts of the source that are timed in Node. Gives the URL to import. */
export async function bundle() {
  const outDir = resolve('node_modules/.cache/bench-core');
  await build({
    configFile: false,
    publicDir: false,
    logLevel: 'error',
    build: {
      ssr: 'tests/bench/timed.js',
      outDir,
      rolldownOptions: { output: { entryFileNames: '[name].mjs', chunkFileNames: '[hash].mjs' } },
    },
  });
  return pathToFileURL(`${outDir}/timed.mjs`).href;
}
