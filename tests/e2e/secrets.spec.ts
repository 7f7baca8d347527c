import { readFileSync } from 'node:fs';
import { expect, test } from '../support/page';
import { KEY, SECRET } from '../support/secrets';

const dialog = (page) => page.getByRole('dialog');
const notice = (page, text) => page.getByRole('status').filter({ hasText: text });

test('a draft is what was typed but for a certain secret, whose place is said at once', async ({ app, page }) => {
  const typed = `const wrong = (args) => "Wrong password: " + args.user;\nconst password = "hunter2";`;
  await app.openWith({ view: 'run' });
  await app.pasteOverAll(`${typed}\nconst key = "${KEY}";`);
  await expect(notice(page, 'the API key in line 3 of the handlers')).toBeVisible();
  expect(await app.storage()).not.toContain(SECRET);

  await page.reload();
  await expect(page.locator('.view-lines')).toContainText(/Wrong.password:.".\+\s+args.user.*hunter2.*"REDACTED"/);
  await expect(notice(page, 'Secrets were masked')).toBeVisible();
  await app.pasteOverAll(typed);
  await expect(notice(page, 'REDACTED')).toBeHidden();
});

test('Share masks and lists each secret, and one can be kept', async ({ app, page, freshProfile }) => {
  const call = { type: 'tool_use', id: 'toolu_1', name: 'log_in', input: { password: 123456 } };
  const body = { messages: [{ role: 'assistant', content: [{ type: 'thinking', signature: SECRET }, call] }] };
  const paste = `curl https://api.anthropic.com/v1/messages \\\n -H "x-api-key: ${KEY}" \\\n -d '${JSON.stringify(body)}'`;
  await app.openWith({ view: 'decode', decode: { paste } });
  const { state } = await app.share();
  await expect(dialog(page).getByRole('listitem')).toHaveText([
    /auth header.*line 2 of the paste/,
    /signature.*line 3/,
    /password.*line 3/,
  ]);
  const [download] = await Promise.all([page.waitForEvent('download'), app.press('Save as a file')]);
  const file = await download.path();
  expect(state() + readFileSync(file, 'utf8')).not.toMatch(new RegExp(`${SECRET}|123456`));

  await app.press('Copy as Markdown');
  const markdown = await page.evaluate(() => navigator.clipboard.readText());
  expect(markdown).toMatch(/^\*\*Cause:\*\* [^]*From line 3:[^]*#v2\./);
  expect(markdown).not.toMatch(new RegExp(`${SECRET}|123456`));

  await page.getByLabel('Keep the password').check();
  await expect.poll(async () => (await app.copiedLink()).state()).toContain('123456');
  expect((await app.copiedLink()).state()).not.toContain(SECRET);

  const reader = await freshProfile(page.url().split('#')[0]);
  await reader.press('Workspaces');
  await reader.page.locator('dialog input[type=file]').setInputFiles(file);
  await expect(notice(reader.page, 'Secrets were masked')).toBeVisible();
  await expect(reader.page.locator('.view-lines')).toContainText('"password":0');
});

test('a link holds its own view, what the user adds, and a note as text', async ({ app, page, freshProfile }) => {
  await app.openWith({ view: 'run', decode: { paste: 'unrelated paste' } });
  expect((await app.share()).state()).not.toContain('unrelated');
  await page.getByLabel('The paste in Decode').check();
  await page.getByLabel('Note for the reader').fill(`See <b>step 2</b>, with ${KEY}`);
  await expect.poll(async () => (await app.copiedLink()).state()).toMatch(/unrelated.*step 2/);

  const reader = await freshProfile((await app.copiedLink()).link);
  await expect(notice(reader.page, 'See <b>step 2</b>, with REDACTED')).toBeVisible();
  await reader.show('Decode');
  await reader.page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  expect((await reader.share()).state()).not.toContain('get_order_status');
});

test('a large run can be shared as the turns around its problem', async ({ app, page }) => {
  const talk = Array.from({ length: 300 }, (_, turn) => ({
    role: turn % 2 === 0 ? 'user' : 'assistant',
    content: `Turn ${turn}. ${'Some words. '.repeat(30)}`,
  }));
  const messages = talk.toSpliced(200, 0, { role: 'tool', tool_call_id: 'call_lost', content: KEY });
  await app.openWith({ view: 'decode', decode: { paste: JSON.stringify({ model: 'gpt-4o', messages }) } });
  await expect(page.getByText('call_lost').first()).toBeVisible();
  expect((await app.share()).state()).toContain('Turn 0.');
  await page.getByLabel('Only the turns around the problem').check();
  await expect.poll(async () => (await app.copiedLink()).state()).not.toContain('Turn 0.');
  expect((await app.copiedLink()).state()).toMatch(/call_lost.*REDACTED/);
});
