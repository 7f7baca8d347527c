import { inspect } from 'node:util';
import { describe, expect, it } from 'vitest';
import { decode } from '../../src/core';
import { calls, log, loop, reply, request, result, says, tool, user } from '../support/logs';

const problemsOf = async (...bodies) => (await decode(log(...bodies))).problems;
const found = async (...bodies) => (await problemsOf(...bodies)).map(({ severity, id }) => `${severity} ${id}`);
const history = (...rounds) =>
  request([
    user('Go'),
    ...rounds.flatMap(([args, text, name], n) => [calls(`c${n}`, args, name), result(`c${n}`, text)]),
  ]);

describe('the calls of a history', () => {
  it.each([
    ['reply/unknown-tool', [{}, 'Error: no such tool', 'nope'], '`nope`'],
    ['reply/schema', [{ n: 'x' }, 'Error: bad'], '`n`'],
    ['reply/arguments', ['{"n":', 'Error: bad'], 'cut off'],
    ['run/result-failed', [{}, 'TimeoutError: after 5 s'], 'after 5 s'],
    ['run/result-unserialised', [{}, 'Got [object Object]'], '[object Object]'],
    ['run/result-unserialised', [{}, '<coroutine object get at 0x7f00>'], 'coroutine'],
    ['run/result-large', [{}, 'row,'.repeat(16_000)], '64 KB'],
  ])('get one warning for %s, at its turn', async (id, round, words) => {
    expect(await problemsOf(history([{ n: 5 }, 'ok'], round))).toMatchObject([
      { id, severity: 'warning', message: expect.stringContaining(words), turns: [id.startsWith('run') ? 4 : 3] },
    ]);
  });

  it.each(['No errors found.', '{"error":null,"rows":[]}', 'Errors are listed below.'])(
    'have not failed with %s',
    async (text) => {
      expect(await found(history([{}, text]))).toEqual([]);
    },
  );

  it('are counted when they go round in a loop, whatever the order of their keys', async () => {
    const rounds = [0, 1, 2].flatMap((n) => [
      [n ? { n: 1, m: 2 } : { m: 2, n: 1 }, 'Error: busy'],
      [{ n: 10 + n }, 'ok'],
    ]);
    expect(await problemsOf(history(...rounds))).toMatchObject([
      {
        message: '`get` was called 3 times with the same arguments, and failed each time: `Error: busy`.',
        turns: [1, 5, 9],
      },
    ]);
  });

  it('are no loop when they come back much later to a new result', async () => {
    const rounds = Array.from({ length: 18 }, (_, n) => [{ n: n % 6 ? n : 0 }, `ok ${n}`]);
    expect(await found(history(...rounds))).toEqual([]);
  });

  it('are an error only while they wait for an answer', async () => {
    const start = [request([user('Go')]), reply(calls('c', { n: 'x' }))];
    expect(await found(...start)).toEqual(['error reply/schema']);
    expect(await found(...start, request([user('Go'), calls('c', { n: 'x' }), result('c')]))).toEqual([
      'warning reply/schema',
    ]);
  });
});

describe('a broken rule', () => {
  const broken = [user('Go'), calls('c'), user('Well?')];
  const refusal = (message) => ({ error: { message, type: 'invalid_request_error' } });

  it('is reported once, however many requests repeat it', async () => {
    const bodies = [0, 1, 2].map((n) => request([...broken, ...Array(n).fill(user('Hello?'))], { temperature: n }));
    expect(await problemsOf(...bodies)).toMatchObject([{ id: 'chat/call-unanswered', severity: 'error', turns: [1] }]);
  });

  it('is found in a refused request that a later one put right', async () => {
    const fixed = request([user('Go'), calls('c'), result('c'), user('Well?')]);
    const { problems, transcript } = await decode(
      log(request(broken), refusal('Bad request'), fixed, reply(says('Done.'))),
    );
    expect(problems.filter(({ id }) => id === 'chat/call-unanswered')).toMatchObject([{ severity: 'error', item: 0 }]);
    expect(transcript).toMatchObject([{ outcome: 'answered' }]);
  });

  it('is a warning in a request that got a reply', async () => {
    expect(await found(request(broken), reply(says('Done.')))).toEqual(['warning chat/call-unanswered']);
  });
});

it('a rate limit is an error only until a retry gets through', async () => {
  const asked = request([user('Go')]);
  const limit = { error: { message: 'Rate limit reached for requests.', type: 'rate_limit_error' } };
  expect(await found(asked, limit, asked, limit)).toEqual(['error server-error']);
  expect(await found(asked, limit, asked, reply(says('Done.')))).toEqual(['warning server-error']);
});

it('what a printer left out of every request is said once', async () => {
  const text = loop(3)
    .map((body) => inspect(body, { depth: body.tools ? 4 : null }))
    .join('\n');
  expect((await decode(text)).problems.filter(({ id }) => id === 'text/lost')).toHaveLength(1);
});

describe("pairing in a framework's history", () => {
  const call = (id) => ({
    role: 'assistant',
    content: [{ type: 'tool-call', toolCallId: id, toolName: 'get', input: {} }],
  });
  const answer = (id) => ({
    role: 'tool',
    content: [{ type: 'tool-result', toolCallId: id, toolName: 'get', output: { type: 'text', value: 'ok' } }],
  });

  it.each([
    [[call('a')], []],
    [[call('a'), user('Well?')], ['error run/call-unanswered']],
    [[answer('a')], ['error run/result-orphaned']],
    [[call('a'), user('Well?'), answer('a')], ['warning run/result-late']],
    [[call('a'), answer('a'), answer('a')], ['warning run/result-repeated']],
  ])('%#', async (turns, want) => expect(await found([user('Go'), ...turns])).toEqual(want));
});

describe('the cache', () => {
  const withUsage = (bodies, cached) =>
    bodies.map((body, at) => (body.choices ? reply(body.choices[0].message, [2000, cached[(at - 1) / 2]]) : body));

  it('breaks where the request changed, which is set beside the usage', async () => {
    const tools = [tool('get'), tool('put'), tool('list')];
    const send = (turns, round) => request(turns, { tools: round < 2 ? tools : [tools[2], tools[0], tools[1]] });
    expect(await problemsOf(...withUsage(loop(3, { send }), [0, 1900, 0, 1900]))).toMatchObject([
      {
        severity: 'warning',
        requests: [2],
        message:
          'Request 3 missed the cache. The order of the tools changed: `list` moved. Of its 2,000 input tokens, 0 came from the cache.',
      },
    ]);
  });

  it('is one problem when every request breaks it in the same way', async () => {
    const send = (turns, round) => request([{ role: 'system', content: `It is 9:0${round}.` }, ...turns]);
    expect(await problemsOf(...withUsage(loop(3, { send }), [0, 0, 0, 0]))).toMatchObject([{ requests: [1, 2, 3] }]);
  });

  it('is not blamed on a request that only adds turns', async () => {
    expect(await problemsOf(...withUsage(loop(3), [0, 1900, 0, 1900]))).toMatchObject([
      { severity: 'info', message: expect.stringContaining('the request is not the cause') },
    ]);
  });

  it('is not mentioned where the server never caches', async () => {
    expect(await found(...withUsage(loop(3), [0, 0, 0, 0]))).toEqual([]);
  });
});

describe('a request that got a reply', () => {
  it('is still checked when the next one drops what was wrong with it', async () => {
    const answered = [calls('call_a1b2c3d4e5', {}), result('call_a1b2c3d4e5', 'ok')];
    const broken = request([user('Go'), ...answered, result('call_lost', 'ok')]);
    const next = request([user('Go'), ...answered, says('Done.'), user('Thanks')]);
    expect(await problemsOf(broken, reply(says('Done.')), next)).toContainEqual(
      expect.objectContaining({ id: expect.stringMatching(/^chat\//), severity: 'warning', item: 0 }),
    );
  });
});

it('refuses a paste with more turns than memory can hold', async () => {
  const turns = Array.from({ length: 400_001 }, () => ({ role: 'user' }));
  expect(await problemsOf(request(turns))).toMatchObject([{ id: 'limit', message: expect.stringContaining('turns') }]);
});
