import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { afterAll, describe, expect, it } from 'vitest';
import { examine } from '../../src/core/decode/decode';
import { differences } from '../../src/views/differences';
import { CANCEL_ORDERS } from '../../src/workspace/examples';
import { runLane } from '../support/core';
import { expectForcedAnswer, expectWholeLoop, exported, runExported } from '../support/exported';
import { FORMATS } from '../support/formats';

// Inside the project, so that the SDKs resolve.
mkdirSync('node_modules/.cache', { recursive: true });
const folder = mkdtempSync('node_modules/.cache/export-');
afterAll(() => rmSync(folder, { recursive: true }));

function save(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const SDK_TYPES = {
  chat: "import('openai').OpenAI.ChatCompletionCreateParams",
  responses: "import('openai').OpenAI.Responses.ResponseCreateParams",
  anthropic: "import('@anthropic-ai/sdk').Anthropic.MessageCreateParams",
};
const SWITCHES = [
  {},
  { strict: false, choice: 'required', parallel: false },
  { purpose: 'structured' },
  { purpose: 'forced' },
];

it(
  "type-checks the exported loops, and every request of a run, against the SDKs' types",
  { timeout: 120_000 },
  async () => {
    const files = [];
    for (const { id } of FORMATS) {
      for (const [index, switches] of SWITCHES.entries())
        files.push(save(`${id}${index}.ts`, (await exported(id, 'typescript', switches)).code));
      const lanes = [
        await runLane(id, { ...CANCEL_ORDERS, stream: true }),
        await runLane(id, { scenario: 'reasoning' }),
        await runLane(id, { scenario: 'invalid' }),
      ];
      const requests = lanes.flatMap((lane) => lane.of('request').map(({ request }) => request.body));
      files.push(save(`${id}.ts`, `export const requests: ${SDK_TYPES[id]}[] = ${JSON.stringify(requests, null, 1)};`));
    }
    const program = ts.createProgram(files, {
      strict: true,
      noUncheckedIndexedAccess: true,
      skipLibCheck: true,
      module: ts.ModuleKind.Preserve,
      target: ts.ScriptTarget.ES2022,
    });
    const faults = ts
      .getPreEmitDiagnostics(program)
      .map(({ file, messageText }) => `${file?.fileName}: ${ts.flattenDiagnosticMessageText(messageText, '\n')}`);
    expect(faults).toEqual([]);
  },
);

describe.each(FORMATS)('code exported for $name', ({ id }) => {
  it.each([
    [{ choice: 'required' }, expectWholeLoop],
    [{ purpose: 'forced' }, expectForcedAnswer],
  ])('runs as TypeScript with %j, and awkward text intact', async (switches, expectRun) => {
    const { code, request } = await exported(id, 'typescript', switches);
    const file = save(
      `${id}.mjs`,
      ts.transpile(code, { module: ts.ModuleKind.ESNext, target: ts.ScriptTarget.ES2022 }),
    );
    await expectRun([process.execPath, file], request);
  });

  it('runs as curl, and decodes back to the same request', async () => {
    const { code, request } = await exported(id, 'curl');
    expect((await runExported(['sh', save(`${id}.sh`, code)], request)).stdout).toContain('echo-it');
    expect(await examine(code)).toMatchObject({ items: [{ format: { id }, body: request }], problems: [] });
  });
});

it('builds the table of differences from the codecs', () => {
  expect(differences(FORMATS).find(({ topic }) => topic === 'At least one call').cells).toEqual([
    '{ "tool_choice": "required" }',
    '{ "tool_choice": "required" }',
    '{ "tool_choice": { "type": "any" } }',
  ]);
});
