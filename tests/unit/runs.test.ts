import { inspect } from 'node:util';
import { describe, expect, it } from 'vitest';
import { decode } from '../../src/core';
import { examine } from '../../src/core/decode/decode';
import { calls, log, loop, reply, request, result, says, user } from '../support/logs';
import { makeRun } from '../support/make-run';

const outcomes = async (text) => (await decode(text)).transcript.map(({ args, outcome }) => `${args?.n} ${outcome}`);
const answered = (length) => Array.from({ length }, (_, n) => `${n} answered`);
const shapes = async (text) => (await examine(text)).runs.map(({ turns }) => turns.map(({ role }) => role[0]).join(''));

describe.each([
  ['random', (n) => `call_Zq7Lm2Xv9Rt${n}`],
  ['counted', (n) => `call_${n}`],
  ['all the same', () => 'call_0'],
  ['empty', () => ''],
])('with ids that are %s', (_, id) => {
  const shorten = (message, index, { length }) =>
    message.role === 'tool' && index < length - 1 ? { ...message, content: '…' } : message;
  const histories = {
    'is repeated whole': (history) => history,
    'keeps only its last turns': (history) => history.slice(-4),
    'keeps its first turn and its last': (history) => [history[0], ...history.slice(1).slice(-2)],
    'has its old results shortened': (history) => history.map(shorten),
    'has a system prompt that changes': (history, round) => [
      { role: 'system', content: `It is 9:0${round}.` },
      ...history,
    ],
  };

  it.each(Object.entries(histories))('a history that %s is one run', async (_, change) => {
    const text = log(...loop(6, { id, send: (history, round) => request(change(history, round)) }));
    expect(await outcomes(text)).toEqual(answered(6));
    expect(await shapes(text)).toEqual([expect.stringMatching(/^s?(?:ua){7}$/)]);
  });

  it('a log of requests alone is one run', async () => {
    expect(await outcomes(log(...loop(4, { id }).filter((body) => body.messages)))).toEqual(answered(4));
  });

  it('a summary stands before the turns that were kept', async () => {
    const send = (history, round) => request(round < 4 ? history : [user('So far: three.'), ...history.slice(7)]);
    const text = log(...loop(6, { id, send }));
    expect(await outcomes(text)).toEqual(answered(6));
    expect(await shapes(text)).toEqual(['uauauauuauauaua']);
  });
});

describe('unrelated conversations', () => {
  const [a, b] = ['a', 'b'].map((name) => loop(3, { id: (n) => `${name}${n}`, question: name }));
  const ids = async (text) => (await examine(text)).runs.map((run) => run.calls.map(({ part }) => part.id).join());

  it('stay apart when their exchanges take turns', async () => {
    const mixed = [0, 2, 4, 6].flatMap((at) => [a[at], a[at + 1], b[at], b[at + 1]]);
    expect(await ids(log(...mixed))).toEqual(['a0,a1,a2', 'b0,b1,b2']);
    expect((await decode(log(...mixed))).transcript.map(({ id }) => id).join()).toBe('a0,b0,a1,b1,a2,b2');
  });

  it('stay apart when both wait for a reply at once', async () => {
    expect(await ids(log(...a.flatMap((body, at) => [body, b[at]])))).toEqual(['a0,a1,a2', 'b0,b1,b2']);
  });

  it('stay apart when they are the same word for word', async () => {
    expect(await ids(log(...a, ...a))).toEqual(['a0,a1,a2', 'a0,a1,a2']);
  });

  it('stay apart when they open with the same examples', async () => {
    const examples = [user('2+2'), says('4')];
    const text = log(...['x', 'y'].flatMap((word) => [request([...examples, user(word)]), reply(says(word))]));
    expect(await shapes(text)).toEqual(['uaua', 'uaua']);
  });
});

it('a call is given once when its reply is printed twice, or before the request that holds it', async () => {
  const [call, history] = [reply(calls('c', { n: 0 })), [user('Go'), calls('c', '{ "n": 0 }'), result('c')]];
  for (const bodies of [
    [request([user('Go')]), call, call, request(history)],
    [call, request(history)],
  ]) {
    expect(await outcomes(log(...bodies))).toEqual(answered(1));
    expect(await shapes(log(...bodies))).toEqual(['uau']);
  }
});

it.each([
  ['indented JSON', (body) => JSON.stringify(body, null, 2).replaceAll('\n', '\r\n')],
  ['printed objects', (body) => `DEBUG ${inspect(body, { depth: null, maxStringLength: null })}`],
])('a long log of %s is one run, whose places are known', async (_, print) => {
  const send = (history) =>
    request(history.map((turn) => (turn.tool_call_id === 'call_2' ? result('call_2', '[object Object]') : turn)));
  const text = loop(4, { send, question: 'Go on. '.repeat(3000) })
    .map(print)
    .join('\n');
  const [{ span }, ...others] = (await decode(text)).problems;
  expect(await outcomes(text)).toEqual(answered(4));
  expect(text.slice(span.start, span.end)).toMatch(/^\{[^{]*\[object Object\][^{]*\}$/);
  expect(others).toEqual([]);
});

it.each([
  ['', 'mine'],
  ['call_0', 'resp_43amf7n3g3uar:call_0'],
  ['functions.get:0', 'functions_get_0'],
  ['883098', ''],
])('a call that came with the id "%s" is the one that is sent back with "%s"', async (given, id) => {
  const text = log(request([user('Go')]), reply(calls(given)), request([user('Go'), calls(id), result(id)]));
  expect((await decode(text)).transcript).toEqual([{ id, name: 'get', args: { n: 1 }, outcome: 'answered' }]);
});

it('calls with no ids pair with their results by name and order', async () => {
  const model = {
    role: 'model',
    parts: ['get', 'put', 'get'].map((name, n) => ({ functionCall: { name, args: { n } } })),
  };
  const results = [
    ['put', { error: 'Locked.' }],
    ['get', { rows: 1 }],
  ].map(([name, response]) => ({ functionResponse: { name, response } }));
  const contents = [{ role: 'user', parts: [{ text: 'Go' }] }];
  const text = log(
    { contents },
    { candidates: [{ content: model, finishReason: 'STOP' }] },
    { contents: [...contents, model, { role: 'user', parts: results }] },
  );
  expect(await outcomes(text)).toEqual(['0 answered', '1 failed', '2 unanswered']);
});

it('requests that carry on from a stored reply join it', async () => {
  const response = (id, item) => ({ id, object: 'response', status: 'completed', output: [item] });
  const text = log(
    { model: 'gpt-5.2', input: 'Go' },
    response('resp_1', { type: 'function_call', call_id: 'c', name: 'get', arguments: '{"n":0}' }),
    {
      model: 'gpt-5.2',
      previous_response_id: 'resp_1',
      input: [{ type: 'function_call_output', call_id: 'c', output: 'ok' }],
    },
    response('resp_2', { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'Done.' }] }),
    { model: 'gpt-5.2', previous_response_id: 'resp_2', input: 'Thanks' },
  );
  expect(await shapes(text)).toEqual(['uauau']);
  expect(await decode(text)).toMatchObject({ problems: [], transcript: [{ id: 'c', outcome: 'answered' }] });
});

describe.each(['chat', 'anthropic'].flatMap((format) => ['har', 'jsonl'].map((as) => ({ format, as }))))(
  'a long $format run as $as',
  (options) => {
    const { text, want } = makeRun(options);

    it('has each call once, and each planted problem once', async () => {
      const { transcript, problems } = await decode(text);
      expect(transcript).toEqual(want.transcript.map((call) => ({ ...call, outcome: [call.outcome].flat().at(-1) })));
      expect(problems.map(({ severity }) => severity)).toEqual(Array(6).fill('warning'));
      for (const { mentions } of want.problems)
        expect(problems.filter(({ message }) => mentions.every((word) => message.includes(word)))).toHaveLength(1);
    });

    it('knows where each call and result stands, and reports its progress', async () => {
      const offsets = [];
      const { runs, locators } = await examine(text, { onProgress: (offset) => offsets.push(offset) });
      const [{ turns, calls: traced, requests }] = runs;
      const shown = ({ part, turn }) => {
        const { start, end } = locators[turns[turn].item](part.at);
        return text.slice(start, end);
      };
      for (const call of traced.slice(0, -1))
        for (const each of [call, call.result])
          expect(shown(each).match(/_1x\d+/g)).toEqual([call.part.id.replace(/^[a-z]+/, '')]);
      expect(requests.map(({ turn }) => turn)).toEqual(requests.map((_, index) => 1 + 2 * index));
      expect(offsets.at(-1)).toBeGreaterThan(0);
    });
  },
);
