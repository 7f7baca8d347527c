import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import ts from 'typescript';
import { expect } from 'vitest';
import { loadFormat } from '../../src/core/formats';
import { describeExport } from '../../src/views/export';
import { createWorkspace } from '../../src/workspace/workspace';
import { loopFor } from './core';
import { answerByScript, listen } from './servers';

const AWKWARD = `"double" 'single' \`tick\` \${x} $(echo no) $HOME \\n \\ """ '''\nJSON\n*/ </script> é 🙂 \u2028 end`;
const KEY = 'from-the-environment';

export const ECHO = {
  message: AWKWARD,
  handlers: '',
  tools: JSON.stringify({
    name: 'echo-it',
    description: AWKWARD,
    params: { note: { type: 'string', description: AWKWARD }, loud: { type: 'boolean', default: false } },
    required: ['note'],
  }),
};

const COMMANDS = {
  typescript: (code) => [
    process.execPath,
    '--input-type=module',
    '-e',
    ts.transpile(code, { module: ts.ModuleKind.ESNext, target: ts.ScriptTarget.ES2022 }),
  ],
  python: (code) => [process.env.TOOLWIRE_PYTHON ?? 'python3', '-X', 'utf8', '-c', code],
  curl: (code) => ['sh', '-c', code],
};

/** Every SDK gets a made-up key and a loopback address, and is told to look for no other credentials. */
const environmentFor = (origin) => ({
  PATH: process.env.PATH,
  OPENAI_BASE_URL: `${origin}/v1`,
  OPENAI_API_KEY: KEY,
  ANTHROPIC_BASE_URL: origin,
  ANTHROPIC_API_KEY: KEY,
  GOOGLE_GEMINI_BASE_URL: origin,
  GEMINI_API_KEY: KEY,
  AWS_ENDPOINT_URL_BEDROCK_RUNTIME: origin,
  AWS_BEARER_TOKEN_BEDROCK: KEY,
  AWS_ACCESS_KEY_ID: KEY,
  AWS_SECRET_ACCESS_KEY: KEY,
  AWS_REGION: 'us-east-1',
  AWS_DEFAULT_REGION: 'us-east-1',
  AWS_EC2_METADATA_DISABLED: 'true',
  AWS_CONFIG_FILE: '/dev/null',
  AWS_SHARED_CREDENTIALS_FILE: '/dev/null',
});

export const exported = (id, language, setup) => describeExport(createWorkspace({ setup }).setup, id, language);

/** Runs code against a loopback server. `answer` also gets the number of the request, from 1. */
export async function runCode(language, code, answer) {
  const server = await listen((seen, response) => answer(seen, response, server.requests.length));
  const [command, ...args] = COMMANDS[language](code);
  const options = { env: environmentFor(server.origin) };
  const { stdout, stderr } = await promisify(execFile)(command, args, options).catch((error) => error);
  server.close();
  expect(server.requests.length, stderr.slice(-2000)).toBeGreaterThan(0);
  expect(JSON.stringify(server.requests[0].headers)).toContain(KEY);
  const requests = server.requests.map(({ url, body }) => ({ url, body: JSON.parse(body) }));
  return { stdout, stderr, requests, sent: requests.length };
}

/** Google's SDKs add an empty `generationConfig`, and one of them respells keys. Neither changes the request. */
export async function expectSameRequest(id, seen, { path, body }) {
  expect(decodeURIComponent(seen.url)).toContain(decodeURIComponent(path));
  const { request } = await loadFormat(id);
  const meaning = (one) => request.write(request.read(one, path)).body;
  if (id === 'gemini') expect(meaning(seen.body)).toEqual(meaning(body));
  else expect(seen.body).toEqual(JSON.parse(JSON.stringify(body)));
}

/** Plays one of the mock's scenarios to an exported program, whose first request must be the page's own. */
export async function runScenario(id, language, switches, scenario) {
  const setup = { ...ECHO, switches };
  const { code } = await exported(id, language, setup);
  const outcome = await runCode(language, code, (seen, response) => answerByScript(seen, response, scenario));
  await expectSameRequest(id, outcome.requests[0], (await loopFor(id, setup)).opening);
  return outcome;
}
