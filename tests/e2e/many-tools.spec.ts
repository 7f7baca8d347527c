import AxeBuilder from '@axe-core/playwright';
import { expect, FORMATS, test } from '../support/page';

const [chat, , anthropic] = FORMATS;
const listOf = (length, params) =>
  JSON.stringify(
    Array.from({ length }, (_, n) => ({ name: `tool_${n}`, params })),
    null,
    2,
  );

test('the list leads to one tool, in the source and in every lane, and the caret leads to the next', async ({
  app,
  page,
}) => {
  await app.open();
  await app.pasteOverAll(listOf(72, { a: { type: 'string' } }));
  await page.getByRole('searchbox', { name: 'Filter the tools' }).fill('_6');
  await app.press('tool_6');
  await page.keyboard.press('ArrowDown');
  await expect(page.locator('.view-lines')).toContainText('tool_60');
  await app.expectLanes('tool_60');
  expect(await app.json(anthropic)).toMatchObject({ name: 'tool_60' });
  await expect(app.lane(anthropic)).toContainText('at most 20 strict tools');
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  await page.locator('.view-line').getByText('tool_61').click();
  await app.expectLanes('tool_61');
  await app.press('Show all in the lanes');
  await expect.poll(() => app.json(chat)).toHaveLength(72);
});

test('every problem can be reached, a double click fixes one, and each step can be undone', async ({ app, page }) => {
  const problems = page.getByRole('region', { name: 'Problems' });
  await app.openWith({ setup: { tools: listOf(70, { n: { type: 'int' } }), switches: { strict: false } } });
  await problems.getByRole('listitem').getByRole('button').nth(1).dblclick();
  await app.expectLanes('69 errors');
  await problems.getByText('68 more of this kind').first().click();
  await app.press('Show 18 more');
  await expect(problems).toContainText('tool_69');
  await problems.getByRole('button', { name: 'Fix all' }).click();
  await app.expectLanes('Valid');
  await expect(problems).toBeFocused();
  await app.press('Undo the fix');
  await app.expectLanes('69 errors');
  await app.press('Undo the fix');
  await app.expectLanes('70 errors');
});

test('typing an argument over several lines leaves no brace over', async ({ app, page }) => {
  await app.open();
  await page.locator('.view-line').getByText('params', { exact: true }).click();
  await page.keyboard.press('End');
  await page.keyboard.type('\nspeed: {');
  await expect(app.button('Copy old JSON', app.lane(chat))).toBeVisible();
  await page.keyboard.type('\ntype: "string",\n},');
  await app.expectLanes('"speed"');
  await app.expectLanes('Valid');
});

test('source code gets markers and linked highlights', async ({ app, page }) => {
  await app.open();
  await app.pasteOverAll('const Trip = z.object({\n  port: z.string(),\n  size: z.enum(SIZES),\n});');
  await app.expectLanes('Partly read');
  await expect(page.locator('.squiggly-warning')).toBeVisible();
  await page.locator('.view-line').getByText('port', { exact: true }).click();
  await expect(app.lane(chat).locator('.lit').first()).toContainText('port');
});
