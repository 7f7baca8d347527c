import { readFileSync } from 'node:fs';
import { expect, FORMATS, test } from '../support/page';

const [chat, , anthropic] = FORMATS;
const fixture = (name) => readFileSync(`tests/fixtures/cases/${name}.txt`, 'utf8');
const verdict = (page) => page.getByRole('region', { name: 'Verdict' });

test('a request gets a verdict, a line, a fix and a way on to Run', async ({ app, page }) => {
  await app.openWith({ view: 'decode' });
  await expect(page.getByText('stays in your browser')).toBeVisible();
  await page.getByRole('list', { name: 'Samples' }).getByRole('button').first().click();
  await expect(verdict(page)).toContainText('OpenAI would answer 400');
  await expect(verdict(page)).toContainText('Line 9');
  await app.press('Add an error result');
  await expect(app.lane(chat)).toContainText('Corrected');
  expect((await app.json(anthropic)).messages.at(-1).content.map((block) => block.tool_use_id)).toEqual([
    'call_a1',
    'call_a2',
  ]);
  await app.press('Continue in Run');
  await app.runToAnswer('status shipped');
  await page.goBack();
  await expect(verdict(page)).toContainText('call_a2');
});

test('a reply gives what to append, with results that can be edited', async ({ app, page }) => {
  await app.openWith({ view: 'decode' });
  await app.pasteOverAll(fixture('paste-python-repr-anthropic-message'));
  await page.getByLabel('Result of book_pitch').fill('taken');
  await page.getByLabel('Failed').check();
  await expect(app.lane(chat)).toContainText('Error: taken');
  expect((await app.json(anthropic))[1].content).toMatchObject([{ content: 'taken', is_error: true }]);
  await app.press('Open tools in Define');
  await app.expectLanes('"pitch"');
});

test('a stream leads to the event where it went wrong', async ({ app, page }) => {
  await app.openWith({ view: 'decode', decode: { paste: fixture('stream-chat-id-changes-mid-call') } });
  await app.press('Go to the fault');
  await expect(page.getByText('2 of 4')).toBeVisible();
  await expect(page.getByRole('group', { name: 'The reply so far' }).locator('pre')).toHaveText('{"blank":"K7",');
});

test('an ambiguous paste can be read as another format', async ({ app, page }) => {
  await app.openWith({ view: 'decode', decode: { paste: '[{"role":"user","content":"hi"}]' } });
  await expect(verdict(page)).toContainText('it was read as Chat Completions');
  await page.getByLabel('Read it as').selectOption('anthropic');
  await expect(verdict(page)).toContainText('A Messages request');
});

test('a large paste is read whole, and one past the limit is refused', async ({ app, page }) => {
  await app.openWith({ view: 'decode' });
  await app.pasteOverAll(JSON.stringify({ messages: Array(20_000).fill({ role: 'user', content: 'hello there' }) }));
  await expect(verdict(page)).toContainText('20,000 turns');
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'big.log', mimeType: 'text/plain', buffer: Buffer.alloc(21 * 1024 * 1024, 'x ') });
  await expect(verdict(page)).toContainText('over 20 MB');
});
