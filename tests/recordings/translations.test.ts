import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { translate } from '../../src/core';
import { formatById } from '../support/formats';
import { SDK_REQUEST_TYPES, typeErrors } from '../support/type-check';

const accepted = readFileSync(join(process.env.TOOLWIRE_RECORDINGS, 'exchanges.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))
  .filter(({ request, status, host, format }) => request && status === 200 && formatById[format].vendor.ownsHost(host));

it("translates each recorded request into what the target SDK's types allow", { timeout: 300_000 }, async () => {
  const sources = {};
  for (const [to, type] of Object.entries(SDK_REQUEST_TYPES)) {
    const lines = [];
    for (const { id, request } of accepted.filter(({ format }) => format !== to))
      lines.push(`export const r${id}: Request = ${JSON.stringify((await translate(request, { to })).body)};`);
    expect(lines.length).toBeGreaterThan(400);
    sources[to] = `type Request = ${type};\n${lines.join('\n')}`;
  }
  expect(typeErrors(sources)).toEqual([]);
});
