import { describe, expect, it } from 'vitest';
import { examine } from '../../src/core/decode/decode';
import { requestAsCode } from '../../src/core/export/request-code';
import { CANCEL_ORDERS } from '../../src/workspace/examples';
import { runLane } from '../support/core';
import { ECHO, exported, runScenario } from '../support/exported';
import { ALL_FORMATS, describeExported, requestWithFiles, resultsOfBoth } from '../support/exported-suite';
import { formatById } from '../support/formats';
import { SHOP } from '../support/shop';
import { SDK_REQUEST_TYPES, typeErrors } from '../support/type-check';

describeExported('typescript');

const SETUPS = [
  SHOP,
  CANCEL_ORDERS,
  { ...ECHO, switches: { strict: false, choice: 'required', parallel: false } },
  { ...ECHO, switches: { purpose: 'structured' } },
  { ...ECHO, switches: { purpose: 'forced' } },
];

it("type-checks exported code, and every request of a run, against the SDKs' types", { timeout: 180_000 }, async () => {
  const sources = {};
  for (const format of ALL_FORMATS) {
    const { id } = format;
    for (const [index, setup] of SETUPS.entries()) sources[id + index] = (await exported(id, 'typescript', setup)).code;
    sources[`${id}-request`] = await requestAsCode('typescript', format, requestWithFiles(format));
    if (!SDK_REQUEST_TYPES[id]) continue;
    const lanes = [
      await runLane(id, { ...CANCEL_ORDERS, stream: true }),
      await runLane(id, { scenario: 'reasoning' }),
      await runLane(id, { scenario: 'invalid' }),
    ];
    const requests = lanes.flatMap((lane) => lane.of('request').map(({ request }) => request.body));
    sources[id] = `export const requests: ${SDK_REQUEST_TYPES[id]}[] = ${JSON.stringify(requests, null, 1)};`;
  }
  expect(typeErrors(sources)).toEqual([]);
});

it.each(ALL_FORMATS)('curl exported for $name runs, and decodes back to the same request', async ({ id }) => {
  const { stdout, requests } = await runScenario(id, 'curl', {}, 'parallel');
  expect(stdout).toContain('echo-it');
  const { code } = await exported(id, 'curl', ECHO);
  expect(await examine(code)).toMatchObject({ items: [{ format: { id }, body: requests[0].body }], problems: [] });
});

describe("the user's own handlers", { timeout: 60_000 }, () => {
  const toolsNamed = (...names) => JSON.stringify(names.map((name) => ({ name, params: {} })));

  it('get their defaults, keep their state and fail as in Run', async () => {
    const cancel = ['cancel_order', { orderId: 'B-02', reason: null }];
    const calls = [['get_user_orders', { userId: 'u-42', limit: null }], cancel, cancel];
    const { inRun, inCode } = await resultsOfBoth(formatById.chat, 'typescript', CANCEL_ORDERS, calls);
    expect(inCode).toEqual(inRun);
    expect(JSON.parse(inCode[0].text)).toHaveLength(3);
    expect(inCode[2].text).toBe('{"error":"Error: B-02 cannot be cancelled"}');
  });

  it('are found as in Run, and never among the built-ins or the names of the program', async () => {
    const names = ['run', 'get-text', 'silent', 'rejects', 'eval', 'delete', 'validate', 'inner'];
    const handlers = `export const run = () => { const inner = 1; return client; };\r
const client = \`two\nlines\`;
export default async function get_text() { throw { code: 7 }; }
function silent() {}
let rejects = () => Promise.reject(); // the end`;
    const setup = { tools: toolsNamed(...names), message: 'Go.', handlers };
    const { inRun, inCode } = await resultsOfBoth(
      formatById.anthropic,
      'typescript',
      setup,
      names.map((name) => [name, {}]),
    );
    expect(inCode).toEqual(inRun);
    expect((await exported('chat', 'typescript', setup)).unhandled).toEqual(names.slice(4));
  });

  it('cannot hide code behind characters that do not show', async () => {
    const handlers = 'function f() {} // fine\u2028hidden()\n/* \u202e */';
    const { code } = await exported('chat', 'typescript', { tools: toolsNamed('f'), handlers });
    expect(code).toContain('// fine\\u2028hidden()\n/* \\u202e */');
  });

  it('are left out of the other languages', async () => {
    expect(await exported('chat', 'typescript', CANCEL_ORDERS)).toMatchObject({ hasOwnHandlers: true, errors: [] });
    expect(await exported('chat', 'python', CANCEL_ORDERS)).toMatchObject({
      hasOwnHandlers: false,
      unhandled: { length: 2 },
    });
  });
});

it('tells of the message, and of errors in the tools and the handlers', async () => {
  const setup = { tools: '{ name: "a b", params: {} }', message: 'Hello', handlers: '\nfunction a_b( {' };
  expect(await exported('chat', 'typescript', setup)).toMatchObject({
    message: 'Hello',
    otherTurns: 0,
    errors: [expect.stringContaining('a b'), expect.stringContaining('line 2')],
  });
});
