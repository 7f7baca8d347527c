import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { createDeflateRaw } from 'node:zlib';
import { expect, FORMATS, test } from '../support/page';

const [chat] = FORMATS;
const tool = (params, rest) =>
  JSON.stringify({ name: 'f', params, required: Object.keys(params), strict: false, ...rest });

for (const [name, body, words] of [
  ['loops for ever', 'for (;;);', 'timed out'],
  ['spins inside a built-in', 'const big = Array(1e6).fill(1); for (;;) big.join();', 'timed out'],
  ['allocates for ever', 'const all = []; for (;;) all.push(new Uint8Array(1e7));', 'MB of memory'],
]) {
  test(`a link whose handler ${name} ends in an error result`, async ({ app }) => {
    await app.openWith({ view: 'run', setup: { handlers: `function get_order_status() { ${body} }` } });
    await app.runToAnswer(words);
  });
}

test('a catastrophic pattern is stopped', async ({ app }) => {
  await app.openWith({
    view: 'run',
    setup: { tools: tool({ text: { type: 'string', pattern: '^(a+)+$', examples: [`${'a'.repeat(50)}!`] } }) },
  });
  await app.runToAnswer('nested repeats');
});

test('a $ref cycle and a $ref explosion each end in a message', async ({ app, page }) => {
  await app.openWith({
    view: 'run',
    setup: { tools: tool({ x: { $ref: '#/$defs/a' } }, { $defs: { a: { $ref: '#/$defs/a' } } }) },
  });
  await app.runToAnswer('could not be used');
  const ref = (n) => ({ $ref: `#/$defs/d${n}` });
  const $defs = Object.fromEntries(
    Array.from({ length: 40 }, (_, n) => [
      `d${n}`,
      n === 39 ? { type: 'string' } : { allOf: [ref(n + 1), ref(n + 1)] },
    ]),
  );
  await app.openWith({ setup: { tools: tool({ x: ref(0) }, { $defs, strict: true }) } });
  await expect(page.getByRole('region', { name: 'Problems' })).toContainText('expands to over');
  await app.show('Run');
  await expect(page.getByRole('alert').filter({ hasText: 'expands to over' })).toBeVisible();
});

test('a YAML alias explosion is refused', async ({ app, page }) => {
  const levels = Array.from({ length: 30 }, (_, n) => `l${n + 1}: &l${n + 1} [*l${n}, *l${n}, *l${n}]`);
  await app.openWith({ setup: { tools: `name: a\nl0: &l0 x\n${levels.join('\n')}` } });
  await expect(page.getByRole('region', { name: 'Problems' })).toContainText('aliases');
});

test('a link that inflates to a gigabyte is refused, and the work is still there', async ({ app, page }) => {
  const bomb = await buffer(Readable.from(Array(64).fill(Buffer.alloc(2 ** 24))).pipe(createDeflateRaw()));
  await app.open();
  await app.pasteOverAll('{ name: "mine", params: {} }');
  await app.open(`#v1.${bomb.toString('base64url')}`);
  await expect(page.getByRole('alert').filter({ hasText: '32 MB' })).toBeVisible();
  await app.expectLanes('"mine"');
});

test('markup and keys named __proto__ stay text everywhere', async ({ app, page }) => {
  const markup = '<img src=x onerror=alert(1)><b id=planted>';
  const tools = `{ name: "f", description: "${markup}", params: { "__proto__": { enum: ["${markup}"] } }, required: ["__proto__"] }`;
  const reply = {
    choices: [
      { message: { content: markup, tool_calls: [{ id: markup, function: { name: markup, arguments: markup } }] } },
    ],
  };
  await app.openWith({
    setup: { tools, message: markup, handlers: 'function f(args) { throw new Error(Object.entries(args)) }' },
    decode: { paste: `${JSON.stringify({ error: { message: markup } })}\n${JSON.stringify(reply)}`, item: 1 },
  });
  const expectOnlyText = async (text) => {
    await expect(app.lane(chat)).toContainText(text);
    await expect(page.locator('#planted, img[src=x]')).toHaveCount(0);
  };
  await expectOnlyText(markup);
  await app.show('Run');
  await app.runToAnswer();
  await expectOnlyText(`__proto__,${markup}`);
  await app.show('Decode');
  await expectOnlyText(markup);
  expect(await page.evaluate(() => ({}).enum)).toBeUndefined();
});
