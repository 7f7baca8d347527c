import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { makeRun } from '../support/make-run.js';
import { bundle } from './bundle.js';
import { interleave, median, ms, printTable, times } from './measure.js';

const MB = 1024 * 1024;
const ROUNDS = 3;
const READER = fileURLToPath(new URL('read-log.js', import.meta.url));

/** A log grows with the square of its requests. This one is just under the size. */
function logOf(megabytes, options) {
  for (let requests = Math.round(66 * Math.sqrt(megabytes)); ; requests = Math.floor(requests * 0.985)) {
    const { text } = makeRun({ ...options, requests });
    if (text.length <= megabytes * MB) return { text, requests };
  }
}

/** Each reading has a process of its own, so that its peak memory is its own. */
const read = (file, ...args) =>
  JSON.parse(execFileSync(process.execPath, [READER, file, ...args], { encoding: 'utf8' }));

export default async function benchRuns() {
  const core = await bundle();
  const folder = mkdtempSync(join(tmpdir(), 'toolwire-bench-'));
  const rows = [];
  for (const megabytes of [20, 100]) {
    for (const format of ['chat', 'anthropic']) {
      for (const as of ['har', 'jsonl']) {
        const { text, requests } = logOf(megabytes, { format, as });
        const file = join(folder, `run.${as}`);
        writeFileSync(file, text);
        const [bare, ours] = await interleave([() => read(file), () => read(file, core)], ROUNDS);
        if (ours.some(({ calls }) => calls !== requests)) throw new Error('A call was lost or repeated.');
        const [parsing, decoding] = [bare, ours].map((runs) => median(runs.map((run) => run.ms)));
        const peak = Math.max(...ours.map((run) => run.peak)) / text.length;
        const size = `${Math.round(text.length / MB)} MB`;
        rows.push([
          `${format}, ${as}`,
          size,
          requests,
          ms(parsing),
          `${ms(decoding)} (${times(decoding / parsing)})`,
          times(peak),
        ]);
      }
    }
  }
  rmSync(folder, { recursive: true });
  printTable(
    'The log of a run',
    ['Log', 'Size', 'Requests', '`JSON.parse`', '`decode()`', 'Peak memory, by the file'],
    rows,
  );
}
