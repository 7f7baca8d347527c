import { test as base, driver, expect, FORMATS } from '../support/page';
import { answerByScript, listen, scripted } from '../support/servers';

const [chat, responses, anthropic] = FORMATS;
const KEY = 'k-0123456789-planted';

function allowCors(response) {
  response.setHeader('access-control-allow-origin', '*');
  response.setHeader('access-control-allow-headers', '*, authorization');
}

const refuseKey = (response) =>
  response
    .writeHead(401)
    .end(JSON.stringify({ error: { message: `Incorrect API key provided: ${KEY}`, code: 'invalid_api_key' } }));

const test = base.extend({
  /** Starts a loopback server that passes preflights, and stops it after the test. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the fixtures needed from this pattern
  async provider({}, use) {
    const servers = [];
    await use(async (handle, cors = () => true) => {
      const server = await listen((seen, response) => {
        if (cors(seen)) allowCors(response);
        return seen.method === 'OPTIONS' ? response.end() : handle(seen, response);
      });
      servers.push(server);
      return {
        ...server,
        baseUrl: `${server.origin}/v1`,
        key: KEY,
        posts: () => server.requests.filter(({ method }) => method === 'POST'),
      };
    });
    servers.forEach((server) => server.close());
  },
});

const halfAStream = async (seen, response) =>
  response
    .writeHead(200, { 'content-type': 'text/event-stream' })
    .write((await scripted(seen)).frames.slice(0, 4).join(''));

test('a live run sends only on a click, and its link can be stepped through with no key', async ({
  app,
  provider,
  freshProfile,
}) => {
  const server = await provider(answerByScript);
  await app.openWith({ view: 'run' });
  for (const format of FORMATS) await app.connect(format, { ...server, model: 'their-model' });
  await app.expectLanes('their-model');
  expect(server.requests).toEqual([]);
  await app.runToAnswer();
  await app.press('Back');
  await app.press('Back');
  await app.expectLanes('tokens in');
  expect(server.posts()).toHaveLength(6);
  expect(server.posts().map(({ headers }) => headers.authorization)).toEqual(Array(6).fill(`Bearer ${KEY}`));

  const { link, state } = await app.share();
  expect(state() + (await app.storage())).not.toContain(KEY);
  expect(state()).not.toContain(server.origin);
  const reader = await freshProfile(link);
  await reader.expectLanes('their-model');
  await reader.expectLanes('Live');
  await expect(reader.page.getByRole('radio', { name: 'Mock' })).toBeChecked();
  await reader.runToAnswer();
  expect(server.posts()).toHaveLength(6);
});

const FAILURES = [
  ['a wrong key', (_, response) => refuseKey(response), 'The key is missing, wrong'],
  [
    'a wrong key with no CORS header',
    (_, response) => refuseKey(response),
    'The key was refused (401)',
    ({ method }) => method !== 'POST',
  ],
  ['no CORS at all', (_, response) => response.end('{}'), 'does not allow requests from', () => false],
  [
    'a 429',
    (_, response) =>
      response
        .writeHead(429, { 'retry-after': '7', 'access-control-expose-headers': '*' })
        .end('{"error":{"message":"Slow"}}'),
    /Too many requests[^]*wait for 7 s/,
  ],
  ['a 500', (_, response) => response.writeHead(500).end('oops'), 'A retry may help'],
  [
    'an HTML page',
    (_, response) => response.writeHead(502).end('<html><h1>Bad gateway</h1></html>'),
    'the server sent an HTML page',
  ],
  ['a stall', () => undefined, 'sent nothing for 2 s'],
  [
    'a stream that closes early',
    (seen, response) => halfAStream(seen, response).then(() => response.end()),
    'closed before its last event',
  ],
  [
    'a stream that is cut',
    (seen, response) => halfAStream(seen, response).then(() => setTimeout(() => response.destroy(), 200)),
    'connection dropped',
  ],
];

for (const [name, handle, advice, cors] of FAILURES) {
  test(`${name} is explained, and the other lanes go on`, async ({ app, page, provider }) => {
    const server = await provider(handle, cors);
    await app.openWith({ view: 'run', setup: { stream: true } });
    await app.connect(chat, server);
    await page.getByLabel('Time-out').fill('2');
    await app.press('Run to end');
    await expect(app.lane(chat)).toContainText(advice);
    await expect(app.lane(chat)).not.toContainText(KEY);
    await expect(app.lane(responses)).toContainText(/Mock\s*Answered/);
    expect(server.posts().length).toBeLessThanOrEqual(1);
  });
}

test('a server that is down is told from one that refuses', async ({ app, provider }) => {
  const server = await provider(answerByScript);
  server.close();
  await app.openWith({ view: 'run' });
  await app.connect(chat, server);
  await app.step();
  await expect(app.lane(chat)).toContainText('cannot be reached');
});

test('Stop ends a request, and Retry sends it again', async ({ app, provider }) => {
  const server = await provider((seen, response) =>
    server.posts().length === 1 ? halfAStream(seen, response) : answerByScript(seen, response),
  );
  await app.openWith({ view: 'run', setup: { stream: true } });
  await app.connect(chat, server);
  await app.press('Next step');
  await expect(app.lane(chat)).toContainText('4 of 4');
  // Stop would also end the two mock lanes, if they were still streaming.
  await expect(app.button('Open in Decode')).toHaveCount(2);
  await app.press('Stop');
  await expect(app.lane(chat)).toContainText('You stopped this request');
  await app.press('Retry', app.lane(chat));
  await expect(app.lane(chat)).toContainText('Attempt 1 did not finish');
  await app.runToAnswer();
});

test('a key reaches only its own origin', async ({ app, page, provider, site }) => {
  const other = await provider(answerByScript);
  const own = await provider(({ url }, response) => response.writeHead(307, { location: other.origin + url }).end());
  await app.openWith({ view: 'run' });
  const form = await app.connect(chat, own);
  await app.step();
  await expect(app.lane(chat)).toContainText('redirect');
  await form.getByLabel('Base URL').fill(other.baseUrl);
  await expect(form.getByLabel('Key')).toHaveValue('');
  await app.runToAnswer();
  expect(own.posts()).toHaveLength(1);
  expect(other.requests).toEqual([]);
  expect(JSON.stringify(site.requests) + (await page.content())).not.toContain(KEY);
});

test('keys are remembered only on request, and forgotten in one click', async ({ app, page, provider }) => {
  const server = await provider(({ url }, response) => {
    const isFirst = !url.includes('after_id');
    response.end(JSON.stringify({ data: [{ id: isFirst ? 'a' : 'b' }], has_more: isFirst, last_id: 'a' }));
  });
  await app.openWith({ view: 'run' });
  const form = await app.connect(anthropic, server);
  await app.press('List models', form);
  await expect(form).toContainText('2 models');
  expect(await app.storage()).not.toContain(KEY);
  await page.getByLabel('Remember keys').check();
  await page.reload();
  await expect(page.getByRole('radio', { name: 'Mock' })).toBeChecked();
  expect(await app.storage()).toContain(KEY);
  await page.getByRole('radio', { name: 'Live' }).check();
  await app.press('Forget keys');
  expect(await app.storage()).not.toContain(KEY);
});

test('a key that one tab forgets is forgotten in the others', async ({ app, page, provider, context, site }) => {
  await app.openWith({ view: 'run' });
  await app.connect(chat, await provider(answerByScript));
  await page.getByLabel('Remember keys').check();
  const second = driver(await context.newPage(), site.url);
  await second.openWith({ view: 'run' });
  await second.page.getByRole('radio', { name: 'Live' }).check();
  const form = second.page.getByRole('group', { name: `${chat.name} server` });
  await expect(form.getByLabel('Key')).toHaveValue(KEY);
  await app.press('Forget keys');
  await expect(form.getByLabel('Key')).toHaveValue('');
  await form.getByLabel('Model', { exact: true }).fill('another');
  expect(await app.storage()).not.toContain(KEY);
});

test('a key in the message is masked in lanes and links, even once forgotten', async ({ app, page, provider }) => {
  await app.openWith({ view: 'run' });
  await app.connect(chat, await provider(answerByScript));
  await page.getByLabel('User message').fill(`Is ${KEY} right?`);
  await app.expectLanes('Is •••• right?');
  await app.press('Forget keys');
  await app.step();
  expect((await app.share()).state() + (await app.storage())).not.toContain(KEY);
});

test('arrow keys send nothing to a live server', async ({ app, page, provider }) => {
  const server = await provider(answerByScript);
  await app.openWith({ view: 'run' });
  await app.connect(chat, { ...server, model: 'their-model' });
  await app.lane(chat).getByText('their-model').click();
  await page.keyboard.press('Shift+ArrowRight');
  await page.keyboard.press('ArrowRight');
  await expect(app.button('Next step')).toBeFocused();
  expect(server.requests).toEqual([]);
});

test('a reload keeps the server, and a request that it interrupted is not answered by the mock', async ({
  app,
  page,
  provider,
}) => {
  const server = await provider(() => undefined);
  await app.openWith({ view: 'run' });
  const form = await app.connect(chat, { ...server, model: 'their-model' });
  await app.press('Next step');
  await expect.poll(app.storage).toContain('closed or reloaded');
  await page.reload();
  await app.press('Run to end');
  await expect(app.lane(responses)).toContainText('Answered');
  await expect(app.lane(chat)).toContainText(/Live\s*No reply[^]*closed or reloaded[^]*Go on with the mock/);
  await page.getByRole('radio', { name: 'Live' }).check();
  await expect(form.getByLabel('Base URL')).toHaveValue(server.baseUrl);
  await expect(form.getByLabel('Model', { exact: true })).toHaveValue('their-model');
  await expect(form.getByLabel('Key')).toHaveValue('');
});

test('a live run goes on after a reload, and an edit keeps the replies that it drops', async ({
  app,
  page,
  provider,
}) => {
  const server = { ...(await provider(answerByScript)), model: 'their-model' };
  await app.openWith({ view: 'run' });
  await app.connect(chat, server);
  await app.step(3);
  await expect.poll(app.storage).toContain('Live run, step 4');
  await page.reload();
  await app.connect(chat, server);
  await app.runToAnswer();
  expect(server.posts()).toHaveLength(2);
  await app.press('Run tool');
  await app.edit(chat, (text) => text.replace('shipped', 'lost'));
  await expect.poll(app.storage).toContain('Live run, step 5');
  await app.press('Workspaces');
  await expect(page.getByRole('dialog').getByText('Live run')).toHaveCount(2);
});
