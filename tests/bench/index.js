// Prints every figure in docs/performance.md. Name parts to run only those: npm run bench -- streams load
import { cpus } from 'node:os';

const PARTS = ['streams', 'runs', 'load', 'typing', 'heap', 'pastes', 'actions', 'command'];
const wanted = process.argv.length > 2 ? process.argv.slice(2) : PARTS;
const unknown = wanted.find((name) => !PARTS.includes(name));
if (unknown) throw new Error(`There is no benchmark named "${unknown}". The names are ${PARTS.join(', ')}.`);

console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0].model}`);
for (const part of PARTS.filter((name) => wanted.includes(name))) await (await import(`./${part}.js`)).default();
