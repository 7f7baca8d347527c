import { spawnSync } from 'node:child_process';
import { interleave, median, ms, printTable, times } from './measure.js';

const ROUNDS = 15;

const INPUTS = {
  'One request': 'tests/fixtures/cases/request-anthropic-parallel-call-unanswered.txt',
  'One error': 'tests/fixtures/cases/error-python-traceback-unanswered-call.txt',
  'Zod source': 'tests/fixtures/sources/zod-05-mcp-server.txt',
};

function timeNode(...args) {
  const start = performance.now();
  if (spawnSync(process.execPath, args).stderr.length > 0) throw new Error(`node ${args.join(' ')} failed.`);
  return performance.now() - start;
}

export default async function benchCommand() {
  const rows = [];
  for (const [name, file] of Object.entries(INPUTS)) {
    const readings = await interleave(
      [() => timeNode('-e', ''), () => timeNode('bin/toolwire.js', 'check', file)],
      ROUNDS,
    );
    const [bare, ours] = readings.map(median);
    rows.push([name, ms(bare), `${ms(ours)} (${times(ours / bare)})`]);
  }
  printTable('The command', ['Input', 'A bare start of Node', '`toolwire check`'], rows);
}
