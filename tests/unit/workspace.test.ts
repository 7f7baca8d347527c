import { readdirSync, readFileSync } from 'node:fs';
import { deflateRawSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { LESSONS } from '../../src/lessons/lessons';
import { fromLessonFragment, lessonWorkspace, toLessonFragment } from '../../src/lessons/links';
import { withBaseUrl } from '../../src/transport/endpoint';
import { CANCEL_ORDERS, ORDER_STATUS } from '../../src/workspace/examples';
import { fromFile, fromFragment, toFile, toFragment } from '../../src/workspace/link';
import { migrate } from '../../src/workspace/migrate';
import { redactKeys, redactSecrets } from '../../src/workspace/redact';
import { createWorkspace } from '../../src/workspace/workspace';

const first = createWorkspace({ setup: ORDER_STATUS });
const fragmentOf = (state, version = 1) => `#v${version}.${deflateRawSync(state).toString('base64url')}`;

describe('links', () => {
  it('carry the first example whole in under 2,000 characters', async () => {
    const fragment = await toFragment(first);
    expect(fragment.length).toBeLessThan(1000);
    expect(await fromFragment(fragment)).toEqual(first);
    expect(await fromFragment(`${fragment.slice(0, 70)}%0A${fragment.slice(70)}).`)).toEqual(first);
    expect(fromFile(toFile(first))).toEqual(first);
  });

  it.each(readdirSync('tests/fixtures/links'))('of a released version still open: %s', async (file) => {
    const { fragment, workspace } = JSON.parse(readFileSync(`tests/fixtures/links/${file}`, 'utf8'));
    const [, version] = /^v(\d+)/.exec(file);
    if (fragment.startsWith('#lesson')) expect(fromLessonFragment(fragment)).toMatchObject(workspace);
    else expect(await fromFragment(fragment)).toMatchObject(migrate(Number(version), workspace));
  });

  it.each([
    ['cut short', async () => (await toFragment(first)).slice(0, 200), 'cut short'],
    ['not base64', () => '#v1.%%%', 'damaged'],
    ['of the wrong shape', () => fragmentOf('{"setup":{"maxRounds":1e9}}'), 'setup.maxRounds'],
    ['newer', () => fragmentOf('{}', 99), 'newer'],
    ['a bomb', () => fragmentOf(Buffer.alloc(200 * 1024 * 1024)), '32 MB'],
  ])('that are %s get a clear message', async (_, make, words) => {
    await expect(fromFragment(await make())).rejects.toThrow(words);
  });

  it('cannot carry live settings', async () => {
    expect(await fromFragment(fragmentOf('{"live":{"enabled":true},"setup":{"baseUrl":"x"}}', 2))).toEqual(
      createWorkspace({}),
    );
  });

  it('to an untouched lesson are short, and to a changed one are whole', () => {
    for (const workspace of LESSONS.flatMap((lesson) => lesson.pages.map((_, page) => lessonWorkspace(lesson, page)))) {
      expect(toLessonFragment(workspace).length).toBeLessThan(40);
      expect(fromLessonFragment(toLessonFragment(workspace))).toEqual(workspace);
      expect(toLessonFragment({ ...workspace, setup: { ...workspace.setup, message: 'mine' } })).toBeUndefined();
    }
  });
});

describe('secrets', () => {
  const SECRET = 'Zq8xT4vLm2Rk9PbN7cWd5YhJ3fGs';
  const clean = (paste, keys = []) =>
    redactSecrets(redactKeys(createWorkspace({ decode: { paste } }), keys), { signatures: true }).workspace.decode
      .paste;

  it.each([
    `sk-proj-${SECRET}`,
    `key is\\nsk-ant-api03-${SECRET}`,
    `curl -H "Authorization: Bearer ${SECRET}"`,
    `curl -H ^"x-api-key: ${SECRET}^"`,
    `curl -b 'a=1; session=${SECRET}'`,
    `curl -u me:${SECRET} https://x.test`,
    `> authorization: Basic ${SECRET}==`,
    `set-cookie: __cf_bm=${SECRET}; path=/`,
    `{"name": "Authorization",\n  "value": "Bearer ${SECRET}"}`,
    `{"name":"cookie","value":"a=${SECRET}"}`,
    `"cookies": [{"name": "sid", "value": "${SECRET}"}]`,
    JSON.stringify(JSON.stringify({ headers: { 'api-key': SECRET } })),
    `[(b'x-api-key', b'${SECRET}')]`,
    `const apiKey = "${SECRET}";`,
    `const TOKEN = '${SECRET}';`,
    `OPENAI_API_KEY=${SECRET}`,
    `export DB_PASSWORD=${SECRET}`,
    `const apiKey: string = "${SECRET}"`,
    `apiKey: process.env.KEY || "${SECRET}"`,
    `X-Token: ${SECRET}`,
    `auth=("bob", "${SECRET}")`,
    `cookies={"session": "${SECRET}"}`,
    `https://x.test/weather?q=Oslo&appid=${SECRET}`,
    `https://x.test/v1?key=${SECRET}`,
    `postgres://me:${SECRET}@db.test`,
    `{"password": "${SECRET}"}`,
    `{"type":"thinking","signature":"${SECRET}"}`,
    `ResponseReasoningItem(encrypted_content='${SECRET}')`,
    `{"type":"redacted_thinking","data":"${SECRET}"}`,
    `RedactedThinkingBlock(data='${SECRET}', type='redacted_thinking')`,
  ])('are taken out of %s', (text) => {
    expect(clean(text)).toBe(
      text.replace(
        new RegExp(`(?:sk-[\\w-]*|(?:a=1; )?(?<![?\\w])(?:session|__cf_bm|a)=)?${SECRET}(?:==|; path=/)?`),
        'REDACTED',
      ),
    );
  });

  it.each([
    'risk-assessment-for-the-coming-year',
    'sk-learn-pipeline-with-many-steps',
    'curl -H "Authorization: Bearer $OPENAI_API_KEY" -H "x-api-key: ${KEY}"',
    'new OpenAI({ apiKey: process.env.OPENAI_API_KEY })',
    '{"api_key": {"type": "string"}, "password": {"type": "string"}, "required": ["api_key", "password", "authorization", "cookie"]}',
    '"required": ["api_key", "account_name"]',
    'Authorization: required for admins. Cookie: chocolate chip. The bearer of news.',
    '{"max_tokens": 100000, "id": "call_FgUKQsjE8f0OT03YKf21cwul", "signature": "def f(x): pass"}',
    'const cookie = jar.size===0 ? a : b; const apiKey = settings.providers.weather;',
    '{ api_key: "Provide the key", signature: "calculateTotalPrice(items)", password: "${pw}" }',
    '{"prior_authorization":"not_required","key":"invoice-2026-0001-acme-corp.pdf","next_page_token":"Zq8xT4vLm2Rk9PbN7cWd5YhJ3fGs"}',
    'docker run -u 1000:1000 shop?code=SUMMER-SALE-2027-EU sk-1002-blue-large-cotton-shirt',
    JSON.stringify(CANCEL_ORDERS),
  ])('leave %s alone', (text) => expect(clean(text)).toBe(text));

  it('include a live key of any shape', () =>
    expect(clean('said: plain words key', ['plain words key'])).toBe('said: REDACTED'));
});

it('drops a key when the origin changes, and only then', () => {
  const endpoint = { baseUrl: 'https://a.test/v1', model: '', key: 'k' };
  expect(
    [
      'https://a.test/v2',
      'https://a.test:8443/v1',
      'http://a.test/v1',
      'https://a.test.b.test',
      'https://a.test@b.test',
    ].map((url) => withBaseUrl(endpoint, url).key),
  ).toEqual(['k', '', '', '', '']);
});
