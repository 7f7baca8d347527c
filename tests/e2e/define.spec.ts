import { readFileSync } from 'node:fs';
import { expect, FORMATS, test } from '../support/page';

const example = JSON.parse(readFileSync('tests/fixtures/first-example.json', 'utf8'));
const [chat, responses, anthropic] = FORMATS;

test('the first example gives each wire form', async ({ app, page }) => {
  await app.open();
  for (const format of FORMATS) expect(await app.json(format)).toEqual(example.wire[format.id]);
  await app.pasteOverAll(JSON.stringify(example.answer));
  await page.getByRole('radio', { name: 'Structured output' }).check();
  for (const format of FORMATS) expect(await app.json(format)).toEqual(example.structuredOutput[format.id]);
  await page.getByRole('radio', { name: 'Forced tool' }).check();
  for (const format of FORMATS) expect(await app.json(format)).toMatchObject(example.forcedTool[format.id]);
  await expect(app.lane(anthropic)).toContainText('This is refused by claude-opus-5-5');
});

test('the lanes show and follow typing before Monaco has come, which then takes the text and the caret', async ({
  app,
  page,
}) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route(/monaco/, (route) => held.then(() => route.continue()));
  await app.open();
  const field = page.getByRole('textbox', { name: 'Tools' });
  await field.focus();
  await field.evaluate((element) =>
    element.setSelectionRange(element.value.indexOf('_status'), element.value.indexOf('_status')),
  );
  await page.keyboard.type('_a');
  await app.expectLanes('get_order_a_status');
  release();
  await page.locator('.view-lines').waitFor();
  await page.keyboard.type('b');
  await app.expectLanes('get_order_ab_status');
});

test('the plain field goes on working if Monaco never comes', async ({ app, page }) => {
  await page.route(/monaco/, (route) => route.abort());
  await app.open();
  await page.getByRole('textbox', { name: 'Tools' }).fill('{ name: "plain", params: {} }');
  await app.expectLanes('"plain"');
});

test('broken text keeps the last good lanes, marked stale, and points at its place', async ({ app, page }) => {
  await app.open();
  await app.pasteOverAll('{\n  name: "x"\n  params: {},\n}');
  await app.expectLanes('Stale');
  await app.expectLanes('get_order_status');
  await expect(page.getByRole('region', { name: 'Problems' })).toContainText('Line 3');
  await expect(page.locator('.squiggly-error')).toBeVisible();
});

test('the editor has completion and hover help, and a way out', async ({ app, page }) => {
  await app.open();
  await page.locator('.view-line').getByText('required', { exact: true }).hover();
  await expect(page.locator('.monaco-hover:visible')).toContainText('must be given');
  await page.locator('.view-line').nth(5).click();
  await page.keyboard.press('End');
  await page.keyboard.type('\nminL');
  await expect(page.locator('.suggest-widget')).toContainText('minLength');
  await page.keyboard.press('Enter');
  await page.keyboard.type('3');
  await expect(app.lane(chat)).toContainText('"minLength": 3');
  await expect(app.lane(anthropic)).toContainText('Constraints');
  await page.keyboard.press('Escape');
  await page.keyboard.press('Escape');
  await page.keyboard.press('Tab');
  await expect(page.getByRole('separator')).toBeFocused();
});

test('a list gets a table of verdicts, and a fix that can be undone', async ({ app, page }) => {
  await app.open();
  await page.getByRole('combobox', { name: 'Strict' }).selectOption('Strict: on');
  await app.pasteOverAll(
    '[{ name: "fine", params: {} }, // mine\n { name: "tree", params: { child: { $ref: "#" } } }]',
  );
  await expect(page.getByRole('row', { name: /tree/ })).toHaveText(/Valid.*Valid.*Refused/s);
  await app.press('Turn strict off for this tool');
  await expect(page.getByRole('row', { name: /tree/ })).toHaveText(/Valid.*Valid.*Valid/s);
  expect((await app.json(responses)).map(({ strict }) => strict)).toEqual([true, false]);
  await expect(page.locator('.view-lines')).toContainText('mine');
  await page.locator('.view-lines').click();
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(app.lane(anthropic)).toContainText('1 error');
});

test('an example that breaks its schema is an error, with a fix', async ({ app }) => {
  await app.open();
  await app.pasteOverAll(
    '{ name: "f", input_schema: { type: "object", properties: { a: { type: "string" } } }, input_examples: [{ a: 1 }, { a: "b" }] }',
  );
  await expect(app.lane(anthropic)).toContainText('1 error');
  await app.press('Remove the example');
  await expect(app.lane(anthropic)).toContainText('Valid');
  expect((await app.json(anthropic)).input_examples).toEqual([{ a: 'b' }]);
});

test('pointing at a field lights it in the source and in the other lanes', async ({ app, page }) => {
  await app.open();
  await page.locator('.view-lines').waitFor();
  await app.lane(anthropic).getByText('"include_items":').hover();
  for (const format of FORMATS) await expect(app.lane(format).locator('.lit').first()).toContainText('include_items');
  await expect(page.locator('.lit-line').first()).toBeVisible();
  await page.locator('.view-line').getByText('order_id', { exact: true }).click();
  await expect(app.lane(chat).locator('.lit').first()).toContainText('order_id');
});

test('a YAML file can be opened or dropped', async ({ app, page }) => {
  await app.open();
  await page.locator('input[type=file]').setInputFiles({
    name: 'a.yaml',
    mimeType: 'text/yaml',
    buffer: Buffer.from('\ufeff- name: opened\r\n  params: {}\r\n'),
  });
  await app.expectLanes('"opened"');
  await expect(page.getByText('Read as compact definition, in YAML')).toBeVisible();
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['name: dropped\nparams: {}'], 'b.yaml'));
    return transfer;
  });
  await page.locator('.view-lines').dispatchEvent('drop', { dataTransfer });
  await app.expectLanes('"dropped"');
});

test('an error pasted over the tools opens in Decode, and the tools are kept', async ({ app, page }) => {
  await app.open();
  await app.pasteOverAll('{"type":"error","error":{"type":"overloaded_error","message":"Overloaded"}}');
  await expect(page.getByRole('tab', { name: 'Decode' })).toHaveAttribute('aria-selected', 'true');
  await expect(page.getByRole('tabpanel')).toContainText('Overloaded');
  await page.goBack();
  await app.expectLanes('Valid');
  await expect(page.locator('.view-lines')).toContainText('get_order_status');
});
