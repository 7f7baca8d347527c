import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect } from 'vitest';
import { exportCode } from '../../src/core';
import { loopFor } from './core';
import { answerByScript, listen } from './servers';

const AWKWARD = `"double" 'single' \`tick\` \${x} $(echo no) $HOME \\n \\ """ '''\nJSON\n*/ </script> é 🙂 \u2028 end`;

const tools = JSON.stringify({
  name: 'echo-it',
  description: AWKWARD,
  params: { note: { type: 'string', description: AWKWARD }, loud: { type: 'boolean', default: false } },
  required: ['note'],
});

export async function exported(id, language, switches = {}) {
  const { format, opening, maxRounds } = await loopFor(id, { tools, message: AWKWARD, switches });
  return {
    code: await exportCode(language, { format, request: opening.body, maxRounds }),
    request: JSON.parse(JSON.stringify(opening.body)),
  };
}

/** Runs an exported program against a loopback server, and checks that its first request is the page's own. */
export async function runExported([command, ...args], request, scenario = 'parallel') {
  const server = await listen((seen, response) => answerByScript(seen, response, scenario));
  const env = {
    PATH: process.env.PATH,
    OPENAI_BASE_URL: `${server.origin}/v1`,
    ANTHROPIC_BASE_URL: server.origin,
    OPENAI_API_KEY: 'from-the-environment',
    ANTHROPIC_API_KEY: 'from-the-environment',
  };
  const outcome = await promisify(execFile)(command, args, { env }).catch((error) => error);
  server.close();
  expect(JSON.parse(server.requests[0]?.body ?? JSON.stringify(outcome.stderr))).toEqual(request);
  expect(JSON.stringify(server.requests[0].headers)).toContain('from-the-environment');
  return { stdout: outcome.stdout, stderr: outcome.stderr, sent: server.requests.length };
}
