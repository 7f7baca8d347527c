import AxeBuilder from '@axe-core/playwright';
import { expect, test } from '../support/page';

test('Export code warns of handlers from a link and of errors, and can leave the handlers out', async ({
  app,
  page,
}) => {
  const setup = { tools: '{ name: "look up", params: {} }', handlers: 'const look_up = () => "from a stranger";' };
  await app.openWith({ setup });
  await app.press('Export code');
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('Where is my order A-17?');
  await expect(dialog.getByRole('alert')).toContainText('look up');
  await expect(dialog).toContainText('Read the handlers before you run this file');
  await expect(dialog).toContainText('from a stranger');
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

  await dialog.getByLabel('Include the handlers').uncheck();
  await expect(dialog).toContainText('only returns its arguments');
  await expect(dialog).not.toContainText('from a stranger');
});
