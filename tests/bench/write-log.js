// Writes the log of a run that is just under a size in MB, and prints how many requests it has.
import { writeFileSync } from 'node:fs';
import { extname } from 'node:path';
import { makeRun } from '../support/make-run.js';

const [file, format, megabytes] = process.argv.slice(2);

// A log grows with the square of its requests.
for (let requests = Math.round(64 * Math.sqrt(megabytes)); ; requests = Math.floor(requests * 0.985)) {
  const { text } = makeRun({ format, requests, as: extname(file).slice(1) });
  if (text.length > megabytes * 1024 * 1024) continue;
  writeFileSync(file, text);
  console.log(JSON.stringify({ requests, length: text.length }));
  break;
}
