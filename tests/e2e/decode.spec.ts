import { readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { SAMPLES } from '../../src/ui/decode/samples';
import { sampleRun } from '../../src/views/decode/sample-run';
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

test('a typed result does not answer the next paste', async ({ app, page }) => {
  const paste = fixture('paste-python-repr-anthropic-message');
  await app.openWith({ view: 'decode', decode: { paste, results: { 0: { text: 'taken', isError: false } } } });
  await expect(page.getByLabel('Result of book_pitch')).toHaveValue('taken');
  await app.pasteOverAll(paste.replaceAll('book_pitch', 'cancel_pitch'));
  await expect(page.getByLabel('Result of cancel_pitch')).toHaveValue('{"ok":true}');
});

test('a request brings its lane, and leaves as curl or as exported code', async ({ app, page }) => {
  await app.openWith({ view: 'decode', lanes: ['chat'], decode: { paste: SAMPLES[2].paste } });
  await expect(app.lane(anthropic).getByRole('deletion').first()).toBeVisible();
  await app.lane(chat).getByLabel('Model').selectOption('gpt-5.2');
  await expect(app.lane(chat)).toContainText('"gpt-5.2"');
  await app.press('As code', app.lane(chat));
  await app.press('Copy as curl');
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toMatch(/^curl [^]*"gpt-5.2"/);
  await app.press('Export code');
  await expect(page.getByRole('dialog')).toContainText('book_table');
  await expect(page.getByRole('dialog')).not.toContainText('get_order_status');
});

test('a run is searched, filtered and walked by keyboard', async ({ app, page }) => {
  await app.openWith({ view: 'decode', decode: { paste: sampleRun() } });
  const turns = page.getByRole('group', { name: 'What it holds' });
  await expect(turns.getByText('[object Object]')).toBeInViewport();
  await expect(page.locator('.monaco-editor .lit-line').first()).toBeInViewport();
  await page.getByLabel('Search turns').fill('a-13');
  await expect(turns.getByRole('button', { name: 'Whole value' })).toHaveCount(2);
  await turns.getByRole('button', { name: 'Whole value' }).last().press('Enter');
  await expect(turns.locator('pre')).toContainText('"order_id": "A-13"');
  await page.getByLabel('Search turns').clear();
  await page.getByLabel('Problems only').check();
  await expect(turns.getByRole('button', { name: 'Whole value' })).toHaveCount(10);
  const chart = page.getByRole('slider', { name: 'Request' });
  await chart.press('Home');
  await chart.press('ArrowRight');
  await expect(chart).toHaveAttribute('aria-valuetext', /^Request 2: 1,164 tokens in \(1,100 cached\)/);
  await page.getByRole('radio', { name: 'Wire' }).check();
  await expect.poll(async () => (await app.json(chat)).messages.length).toBe(4);
});

test('a stream leads to the event where it went wrong', async ({ app, page }) => {
  await app.openWith({ view: 'decode', decode: { paste: fixture('stream-chat-id-changes-mid-call') } });
  await app.press('Go to the problem');
  await expect(page.getByText('2 of 4')).toBeVisible();
  await expect(page.getByRole('group', { name: 'The reply so far' }).locator('pre')).toHaveText('{"blank":"K7",');
});

test('an ambiguous paste can be read as another format', async ({ app, page }) => {
  await app.openWith({ view: 'decode', decode: { paste: '[{"role":"user","content":"hi"}]' } });
  await expect(verdict(page)).toContainText('it was read as Chat Completions');
  await page.getByLabel('Read it as').selectOption('anthropic');
  await expect(verdict(page)).toContainText('A Messages request');
});

test('a large paste is read whole, one too large to save too, and one past the limit is refused', async ({
  app,
  page,
}) => {
  const request = (turns, content) => JSON.stringify({ messages: Array(turns).fill({ role: 'user', content }) });
  const path = test.info().outputPath('big.log');
  await app.openWith({ view: 'decode' });
  await app.pasteOverAll(request(20_000, 'hello there'));
  await expect(verdict(page)).toContainText('20,000 turns');
  writeFileSync(path, request(30, 'hello') + ' '.repeat(21 * 1024 * 1024));
  await page.locator('input[type=file]').setInputFiles(path);
  await expect(verdict(page)).toContainText('30 turns');
  await page.waitForTimeout(1000);
  await page.reload();
  await expect(page.getByText('big.log was too large to save')).toBeVisible();
  truncateSync(path, 101 * 1024 * 1024);
  await page.locator('input[type=file]').setInputFiles(path);
  await expect(page.getByText('big.log is over 100 MB')).toBeVisible();
});
