// Reads one log, with the bundle that is named or else with `JSON.parse` alone, and prints what that took.
import { readFileSync } from 'node:fs';
import { extname } from 'node:path';
import { makeRun } from '../support/make-run.js';

const [file, core] = process.argv.slice(2);

function parse(text) {
  const bodies = file.endsWith('.har')
    ? JSON.parse(text).log.entries.flatMap(({ request, response }) => [request.postData.text, response.content.text])
    : text.trimEnd().split('\n');
  for (const body of bodies) JSON.parse(body);
}

const read = core ? (await import(core)).decode : parse;
// A small log loads the code that is fetched on first use, which takes the same time at any size.
await read(makeRun({ requests: 16, as: extname(file).slice(1) }).text);
const idle = process.memoryUsage.rss();
const text = readFileSync(file, 'utf8');
const start = performance.now();
const result = await read(text);
const ms = performance.now() - start;
// The peak counts the text itself, but not what Node and the code take before it is opened.
console.log(
  JSON.stringify({ ms, peak: process.resourceUsage().maxRSS * 1024 - idle, calls: result?.transcript.length }),
);
