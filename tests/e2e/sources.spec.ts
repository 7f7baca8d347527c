import { readFileSync } from 'node:fs';
import { expect, test } from '../support/page';

test('Zod, Python and OpenAPI reach the lanes, and nothing breaks the content security policy', async ({
  app,
  page,
}) => {
  const violations = [];
  page.on(
    'console',
    (message) => message.text().includes('Content Security Policy') && violations.push(message.text()),
  );
  await app.open();
  for (const [file, name] of [
    ['zod-09-agents-sdk', 'plan_route'],
    ['py-08-anthropic-beta-tool', 'nutrition'],
    ['openapi-02-json-3.1-recursive', 'replace_menu'],
  ]) {
    await app.pasteOverAll(readFileSync(`tests/fixtures/sources/${file}.txt`, 'utf8'));
    await app.expectLanes(name);
  }
  expect(violations).toEqual([]);
});
