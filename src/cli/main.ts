import { check } from './check';
import { UsageError } from './options';
import { CANNOT_CHECK, printable } from './report';

const [command, ...rest] = process.argv.slice(2);

// A reader such as `head` may close the pipe early, which is no failure.
process.stdout.on('error', () => process.exit());

try {
  if (command === 'check') process.exitCode = await check(rest);
  else await (await import('./serve')).serve(process.argv.slice(2));
} catch (error) {
  const usage = error instanceof UsageError ? `\n\n${error.usage}` : '';
  console.error(`toolwire: ${printable(error instanceof Error ? error.message : String(error))}${usage}`);
  process.exitCode = command === 'check' ? CANNOT_CHECK : 1;
}
