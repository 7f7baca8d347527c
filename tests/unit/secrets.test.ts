import { describe, expect, it } from 'vitest';
import { toKnown } from '../../src/secrets/known';
import { maskShared } from '../../src/secrets/mask-shared';
import { CANCEL_ORDERS } from '../../src/workspace/examples';
import cases from '../fixtures/secrets.json';
import { cut, inDraft, inLink, KEY, SECRET, sse, STREAMS, wrapped } from '../support/secrets';

const filled = (text) => text.replace('<SECRET>', SECRET).replace('<KEY>', KEY);
const masked = (text) => text.replace(/<SECRET>|<KEY>/, 'REDACTED');

describe('a certain secret', () => {
  it.each([
    '<KEY>',
    'key is\\n<KEY>\\n',
    'OPENAI_API_KEY=<KEY>\nDEBUG=true\nPORT=80',
    'Authorization: Bearer <SECRET>\n2027-01-04T10:00:00Z INFO sent',
    'curl -H "Authorization: Bearer <SECRET>" "https://x.test"',
    '[{"name":"Authorization","value":"Bearer <SECRET>"},{"name":"Accept","value":"json"},{"text":"data: {}"}]',
    '{"x-api-key": ["<SECRET>"]}',
    'Authorization: Splunk <SECRET>',
    'token: <KEY>\nid: 3',
    'x-api-key: <SECRET>\n200 OK',
    'curl -H ^"x-api-key: <SECRET>^"',
    "curl -b 'a=1; session=<SECRET>; theme=dark'",
    '> authorization: Basic <SECRET>',
    'set-cookie: __cf_bm=<SECRET>; path=/; expires=Mon, 04-Jan-27 10:00:00 GMT',
    'Cookie: seen=2027-01; id="<SECRET>"',
    '{"name": "Authorization",\n  "value": "Bearer <SECRET>"}',
    '{"name":"cookie","value":"a=<SECRET>"}',
    '"cookies": [{"name": "sid", "value": "<SECRET>"}]',
    'cookies={"session": "<SECRET>"}',
    JSON.stringify(JSON.stringify({ headers: { 'api-key': '<SECRET>' } })),
    "[(b'x-goog-api-key', b'<SECRET>')]",
    'x-api-key\n<SECRET>\naccept\n*/*',
  ])('is kept out of a draft: %s', (text) => expect(inDraft(filled(text))).toBe(masked(text)));
});

describe('a probable secret', () => {
  it.each(cases.secret)('is masked in a link: %s', async (text) =>
    expect(await inLink(filled(text))).toBe(masked(text)),
  );

  it.each([
    'curl -u me:<SECRET> https://x.test',
    'const apiKey = "<SECRET>";',
    "const TOKEN = '<SECRET>';",
    'export DB_PASSWORD=<SECRET>',
    'const apiKey: string = "<SECRET>"',
    'apiKey: process.env.KEY || "<SECRET>"',
    "api_key=SecretStr('<SECRET>')",
    'api_key: >-\n  <SECRET>',
    'X-Token: <SECRET>',
    'My API key is <SECRET>.',
    'auth=("bob", "<SECRET>")',
    'https://x.test/weather?q=Oslo&appid=<SECRET>',
    'https://x.test/v1?key=<SECRET>&alt=sse',
    'postgres://me:<SECRET>@db.test',
    '{"password": "<SECRET>"}',
    '{"type":"thinking","signature":"<SECRET>"}',
    "ResponseReasoningItem(encrypted_content='<SECRET>')",
    '{"type":"redacted_thinking","data":"<SECRET>"}',
    "RedactedThinkingBlock(data='<SECRET>', type='redacted_thinking')",
  ])('is masked in a link, and stays in a draft: %s', async (text) => {
    expect(await inLink(filled(text))).toBe(masked(text));
    expect(inDraft(filled(text))).toBe(filled(text));
  });

  it.each([
    ['{"password":123456}', '{"password":0}'],
    [String.raw`{"arguments":"{\"password\":123456}"}`, String.raw`{"arguments":"{\"password\":0}"}`],
    [String.raw`{"password":"it's \"b\\","n":1}`, '{"password":"REDACTED","n":1}'],
    ['DB_PASSWORD=p&ss(w)rd\nPORT=1', 'DB_PASSWORD=REDACTED\nPORT=1'],
    ['{"password":123456789012}', '{"password":0}'],
    ['Log in with Secret1. {"password":"Secret1"}', 'Log in with REDACTED. {"password":"REDACTED"}'],
    ['password: hunter2\nuser: bob', 'password: REDACTED\nuser: bob'],
  ])('leaves its text as valid as it was: %s', async (text, expected) => expect(await inLink(text)).toBe(expected));

  it('is masked wherever else it stands, and can be kept', async () => {
    const texts = [`\nconst apiKey = "${SECRET}";`, `The server refused ${SECRET}.`];
    expect(await maskShared(texts, {})).toMatchObject([
      { text: '\nconst apiKey = "REDACTED";', secrets: [{ kind: 'API key', value: SECRET, line: 2 }] },
      { text: 'The server refused REDACTED.' },
    ]);
    expect((await maskShared(texts, { kept: [SECRET] })).map(({ text }) => text)).toEqual(texts);
  });
});

it.each([
  ...cases.harmless,
  'risk-assessment-for-the-coming-year sk-learn-pipeline-with-many-steps hf_searchModelsByTagAndAuthorV2',
  'curl -H "Authorization: Bearer $OPENAI_API_KEY" -H "x-api-key: ${KEY}"',
  'new OpenAI({ apiKey: process.env.OPENAI_API_KEY })',
  'headers: { Authorization: "Bearer " + token, "x-api-key": apiKey2, cookie: "theme=dark" }',
  'const type = hidden ? "password" : "text"; login("password="+pw+"&x", password=pw1)',
  '{"api_key": {"type": "string"}, "password": {"type": "string"}, "required": ["api_key", "password", "authorization", "cookie"]}',
  '"required": ["api_key", "account_name"]',
  'Authorization: required for admins. Cookie: chocolate chip. The bearer of news.',
  '{"max_tokens": 100000, "id": "call_FgUKQsjE8f0OT03YKf21cwul", "signature": "def f(x): pass"}',
  'const cookie = jar.size===0 ? a : b; const apiKey = settings.providers.weather;',
  '{ api_key: "Provide the key", signature: "calculateTotalPrice(items)", password: "${pw}" }',
  `{"authorization":"PA-20270104","key":"invoice-2026-0001-acme-corp.pdf","next_page_token":"${SECRET}"}`,
  'docker run -u 1000:1000 shop?code=SUMMER-SALE-2027-EU sk-1002-blue-large-cotton-shirt',
  JSON.stringify(CANCEL_ORDERS),
])('text with no secret is left alone: %s', async (text) => {
  expect(inDraft(text)).toBe(text);
  expect(await inLink(text)).toBe(text);
});

describe('a secret that is cut in pieces', () => {
  it('goes from every line of a wrapped command, which keeps its width', () => {
    const command = (key) => wrapped(`curl https://api.anthropic.com/v1/messages -H "x-api-key: ${key}" -d '{}'`, 80);
    expect(inDraft(command(KEY))).toBe(command('REDACTED'.padEnd(KEY.length, '_')));
  });

  it('goes from string literals that are added together', () =>
    expect(inDraft(`key = ('${KEY.slice(0, 20)}'\n       '${KEY.slice(20)}')`)).toBe("key = ('REDACTED'\n       '')"));

  it('goes from a stream if it is a live key, of any shape', async () => {
    const stream = (fragments) => sse(STREAMS.chat(['{"q":"', ...fragments, '"}']));
    const known = [toKnown('live key', 'plain words key')];
    expect(await inLink(stream(cut('plain words key', 5)), { known })).toBe(stream(['REDACTED', '', '']));
  });

  it('goes from two calls whose fragments take turns', () => {
    const delta = (index, text) => ({
      choices: [{ delta: { tool_calls: [{ index, function: { arguments: text } }] } }],
    });
    const stream = (fragments) => sse(fragments.flatMap((fragment) => [delta(0, fragment), delta(1, ' other ')]));
    expect(inDraft(stream(cut(KEY, 20)))).toBe(stream(['REDACTED', '', '', '', '', '']));
  });
});

it('what only Decode can read is masked by its value, or else reported', async () => {
  const reply = (input) =>
    `role: assistant\ncontent:\n  - type: tool_use\n    id: toolu_1\n    name: f\n    input:\n${input}`;
  expect(await maskShared([reply('      password: swordfish')], {})).toMatchObject([
    { text: reply('      password: REDACTED'), remaining: [] },
  ]);
  expect(await maskShared([reply('      password: >-\n        sword\n        fish')], {})).toMatchObject([
    { remaining: [{ kind: 'password', value: 'sword fish' }] },
  ]);
});

it.each([
  ['an attachment', `{"data":"${`${SECRET}+/`.repeat(200_000)}"}`],
  ['an attachment that is JSON', `{"data":"${btoa(`{"a":"${'b'.repeat(4_000_000)}"}`)}"}`],
  ['a name, over and over', 'password="key:cookie: a=b;token '.repeat(30_000).replaceAll('"', ' ')],
])('megabytes of %s are searched to their end', (_, text) =>
  expect(inDraft(`${text}\n${KEY}`) === `${text}\nREDACTED`).toBe(true),
);
