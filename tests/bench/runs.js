import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { bundle } from './bundle.js';
import { interleave, median, ms, printTable, times } from './measure.js';

const MB = 1024 * 1024;
const ROUNDS = 3;
const LOGS = [
  ['chat', 'har', 20],
  ['chat', 'jsonl', 20],
  ['anthropic', 'har', 20],
  ['anthropic', 'jsonl', 20],
  ['chat', 'har', 100],
  ['anthropic', 'jsonl', 100],
  // These two repeat little.
  ['short runs', 'jsonl', 20],
  ['one request', 'jsonl', 20],
];

/** Each step has a process of its own. A shell starts it, since a child's peak memory starts from that of its parent. */
function run(script, ...args) {
  const path = fileURLToPath(new URL(script, import.meta.url));
  return JSON.parse(
    execFileSync('sh', ['-c', '"$@"; exit', 'sh', process.execPath, path, ...args], { encoding: 'utf8' }),
  );
}

const read = (...args) => run('read-log.js', ...args);

export default async function benchRuns() {
  const core = await bundle();
  const folder = mkdtempSync(join(tmpdir(), 'toolwire-bench-'));
  const rows = [];
  for (const [shape, as, megabytes] of LOGS) {
    const file = join(folder, `run.${as}`);
    const { calls, length } = run('write-log.js', file, shape, megabytes);
    const [bare, ours] = await interleave([() => read(file), () => read(file, core)], ROUNDS);
    if (ours.some((reading) => reading.calls !== calls)) throw new Error('A call was lost or repeated.');
    const [parsing, decoding] = [bare, ours].map((readings) => median(readings.map((reading) => reading.ms)));
    const peak = Math.max(...ours.map((reading) => reading.peak)) / length;
    const size = `${Math.round(length / MB)} MB`;
    rows.push([
      `${shape}, ${as}`,
      size,
      calls,
      ms(parsing),
      `${ms(decoding)} (${times(decoding / parsing)})`,
      times(peak),
    ]);
  }
  rmSync(folder, { recursive: true });
  printTable(
    'The log of a run',
    ['Log', 'Size', 'Calls', '`JSON.parse`', '`decode()`', 'Peak memory, by the file'],
    rows,
  );
}
