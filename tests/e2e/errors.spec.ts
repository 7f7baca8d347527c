import AxeBuilder from '@axe-core/playwright';
import { expect, test } from '../support/page';

const REQUEST = JSON.stringify(
  {
    model: 'open-model',
    messages: [
      { role: 'user', content: 'Which plots are free?' },
      {
        role: 'assistant',
        reasoning_content: 'I should list them.',
        tool_calls: [{ id: 'q7Lm2Xv9T', type: 'function', function: { name: 'list_plots', arguments: '{}' } }],
      },
      { role: 'tool', tool_call_id: 'q7Lm2Xv9T', content: '[4, 9]' },
    ],
  },
  null,
  2,
);

test('an error is explained beside its request, and points into it', async ({ app, page }) => {
  const paste = `HTTP 400: 'messages.1' : property 'reasoning_content' is unsupported\n\n${REQUEST}`;
  await app.openWith({ view: 'decode', decode: { paste } });
  const card = page.getByRole('region', { name: 'What went wrong' });
  await expect(card).toContainText('every later turn will fail too');
  await expect(app.button('messages[1]', card)).toBeVisible();

  await page.getByRole('combobox', { name: 'Server' }).selectOption('Groq');
  await expect(page.getByRole('list', { name: 'Problems' })).toContainText("The server's error confirms it.");
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
});
