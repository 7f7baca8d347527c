import { expect, test } from '../support/page';

const editorText = (page) => page.locator('.view-lines');
const hasFocus = (page) => page.evaluate(() => document.activeElement.closest('.editor') !== null);

test('undo never brings back the text of the previous workspace', async ({ app, page }) => {
  await app.open();
  await app.pasteOverAll('{ name: "mine", params: {} }');
  const file = { name: 'tools.json', mimeType: 'text/plain', buffer: Buffer.from('{ name: "opened", params: {} }') };
  await page.locator('input[type=file]').first().setInputFiles(file);
  await app.expectLanes('"opened"');
  await editorText(page).click();
  await page.keyboard.type(' ');
  for (let count = 0; count < 3; count++) await page.keyboard.press('ControlOrMeta+Z');
  await page.keyboard.type('// end');
  await expect(editorText(page)).toHaveText(/opened.*\}\/\/.end/);
});

test('the keyboard gets past the editor both ways, and the way out is shown', async ({ app, page }) => {
  await app.open();
  await editorText(page).click();
  await expect(page.getByText('Esc, then Tab, leaves the editor')).toBeVisible();
  await page.keyboard.press('Tab');
  expect(await hasFocus(page)).toBe(true);
  const visited = [];
  for (const key of ['Escape', 'Tab', 'Shift+Tab', 'Shift+Tab']) {
    await page.keyboard.press(key);
    visited.push(await hasFocus(page));
  }
  expect(visited).toEqual([true, false, true, false]);
});

test('Back and a link throw nothing with the caret in the editor', async ({ app, page }) => {
  const pointAtName = () => editorText(page).getByText('get_order_status').first().click();
  await app.open();
  await app.show('Run');
  await app.show('Define');
  await pointAtName();
  await page.goBack();
  await expect(app.button('Next step')).toBeVisible();
  await page.goForward();
  await pointAtName();
  await app.openWith({ setup: { tools: '{ name: "linked", params: {} }' } });
  await app.expectLanes('"linked"');
});

test('a view that was left is not kept in memory', async ({ app, page }) => {
  const devtools = await page.context().newCDPSession(page);
  async function nodesAfter(visits) {
    for (let count = 0; count < visits * 2; count++) {
      await app.show(count % 2 === 0 ? 'Decode' : 'Define');
      await editorText(page).waitFor();
    }
    await devtools.send('HeapProfiler.collectGarbage');
    return (await devtools.send('Memory.getDOMCounters')).nodes;
  }
  await app.open();
  const before = await nodesAfter(2);
  expect(await nodesAfter(6)).toBeLessThan(before * 1.5);
});
