import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect } from 'vitest';
import { exportCode } from '../../src/core/export/export-code';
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
  const loop = await loopFor(id, { tools, message: AWKWARD, switches });
  return {
    code: await exportCode(language, loop),
    request: JSON.parse(JSON.stringify(loop.opening.body)),
  };
}

/** Takes an exported loop through parallel calls, an error result, a stop signal and its round limit. */
export async function expectWholeLoop(command, request) {
  const run = (scenario) => runExported(command, request, scenario);
  expect(await run('parallel')).toMatchObject({
    sent: 2,
    stdout: expect.stringMatching(/echo-it says[^]*echo-it says/),
  });
  expect(await run('unknown-tool')).toMatchObject({ sent: 3, stdout: expect.stringContaining('no tool named') });
  expect(await run('cut-off')).toMatchObject({ sent: 1, stderr: expect.stringContaining('Stopped early') });
  expect(await run('endless')).toMatchObject({
    sent: 5,
    stderr: expect.stringContaining('No answer after 5 rounds'),
  });
}

/** A forced tool's arguments are the answer, so one request is all that it takes. */
export async function expectForcedAnswer(command, request) {
  const { sent, stdout } = await runExported(command, request, 'one-call');
  expect([sent, JSON.parse(stdout)]).toMatchObject([1, { note: expect.any(String) }]);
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
