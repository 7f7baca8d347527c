import { expect, test } from '../support/page';
import { answerByScript, listen } from '../support/servers';

const GEMINI = { name: 'Gemini' };
const CONVERSE = { name: 'Converse' };
const KEY = 'k-0123456789-made-up';

test('Gemini and Converse can be added, and finish a streamed loop with a key in a header', async ({ app, page }) => {
  const server = await listen((seen, response) => {
    response.setHeader('access-control-allow-origin', '*');
    response.setHeader('access-control-allow-headers', '*, authorization');
    return seen.method === 'POST' ? answerByScript(seen, response) : response.end('{}');
  });
  try {
    await app.openWith({ setup: { stream: true } });
    await app.press('Lanes');
    for (const { name } of [GEMINI, CONVERSE]) await page.getByRole('checkbox', { name }).check();
    await page.keyboard.press('Escape');
    await expect(app.lane(GEMINI)).toContainText('parametersJsonSchema');
    await expect(app.lane(CONVERSE)).toContainText('toolSpec');

    await app.show('Run');
    await app.connect(GEMINI, { baseUrl: `${server.origin}/v1beta`, key: KEY });
    await expect(await app.connect(CONVERSE, { baseUrl: server.origin, key: KEY })).toContainText('not confirmed');
    await app.runToAnswer();
    for (const format of [GEMINI, CONVERSE]) await expect(app.lane(format)).toContainText('shipped');

    const sent = server.requests
      .filter(({ method }) => method === 'POST')
      .map(({ url, headers }) => `${url} ${headers['x-goog-api-key'] ?? headers.authorization}`);
    expect(new Set(sent)).toEqual(
      new Set([
        `/v1beta/models/gemini-3.8-flash:streamGenerateContent?alt=sse ${KEY}`,
        `/model/global.anthropic.claude-sonnet-4-6/converse-stream Bearer ${KEY}`,
      ]),
    );
  } finally {
    server.close();
  }
});
