// Writes a log that is just under a size in MB, and prints how many calls it has.
import { writeFileSync } from 'node:fs';
import { extname } from 'node:path';
import { makeRun } from '../support/make-run.js';
import { history } from './inputs.js';

const [file, shape, megabytes] = process.argv.slice(2);
const limit = megabytes * 1024 * 1024;
const SHORT_RUN = 16;

function oneRun(format) {
  // A log grows with the square of its requests.
  for (let requests = Math.round(64 * Math.sqrt(megabytes)); ;) {
    const { text } = makeRun({ format, requests, as: extname(file).slice(1) });
    if (text.length <= limit) return { text, calls: requests };
    requests = Math.floor(requests * Math.sqrt(limit / text.length)) - 1;
  }
}

function shortRuns() {
  const write = (_, seed) => makeRun({ requests: SHORT_RUN, seed, as: 'jsonl' }).text;
  const length = Math.floor(limit / write(undefined, 1000).length);
  return { text: Array.from({ length }, write).join(''), calls: length * SHORT_RUN };
}

function oneRequest() {
  const calls = Math.floor((0.98 * limit * 1000) / JSON.stringify(history(4000)).length);
  return { text: JSON.stringify(history(4 * calls)), calls };
}

const { text, calls } = ({ 'short runs': shortRuns, 'one request': oneRequest }[shape] ?? oneRun)(shape);
writeFileSync(file, text);
console.log(JSON.stringify({ calls, length: text.length }));
