import { expect, it } from 'vitest';
import { Session } from '../../src/sandbox/session';

const call = async (source, name = 'f') => (await Session.start(source)).call({ name, args: { n: 2 } });

it.each([
  ['function f({ n }) { console.log("got", { n }); return n * 2 }', { result: 4, logs: ['got {"n":2}'] }],
  [
    'export const f = async () => { await new Promise((done) => setTimeout(done, 9e6)); return "late" }',
    { result: 'late' },
  ],
  ['function f() {}', { result: null }],
  ['async function f() { throw new RangeError("no") }', { error: 'RangeError: no' }],
  [
    'function f() { for (;;) try { while (true); } catch {} }',
    { error: expect.stringContaining('timed out'), stopped: true },
  ],
  [
    'function f() { const all = []; for (;;) all.push(new Uint8Array(1e7)) }',
    { error: expect.stringContaining('memory') },
  ],
  ['function f() { return f() }', { error: expect.stringContaining('stack overflow') }],
  ['const f = () => new Promise(() => {})', { error: expect.stringContaining('never settles') }],
  ['function f() {\n  return { a: 1,, };\n}', { error: expect.stringContaining('did not load. SyntaxError'), line: 2 }],
  ['const f = () => Promise.reject()', { error: 'The handler failed and gave no reason.' }],
  ['function f() { throw null }', { error: 'The handler failed and gave no reason.' }],
  ['function f() { const all = []; for (;;) all.push({ all }) }', { error: expect.stringContaining('memory') }],
  ['function f(args) {\n\n  return args.a.b;\n}', { error: expect.stringMatching(/^TypeError: /), line: 3 }],
  ['async function f() {\n  await 1;\n  JSON.parse("{");\n}', { line: 3 }],
  ['const down = (n) => (n ? 1 + down(n - 1) : 0); const f = () => down(1000)', { result: 1000 }],
  ['const f = () => JSON.parse("[".repeat(1e5))', { error: expect.stringContaining('stack overflow') }],
  ['function f() { console.table([{ a: 1 }, { a: 2 }]) }', { logs: ['0: {"a":1}', '1: {"a":2}'] }],
  [
    'function f() { const o = { u: undefined }; o.o = o; console.log(new Map([["a", new Set([1n])]]), o) }',
    { logs: ['Map {"a" => Set {1}} {"u":undefined,"o":[Circular]}'] },
  ],
  [
    'const f = () => [typeof fetch, typeof process, typeof self, typeof indexedDB].join()',
    { result: 'undefined,undefined,undefined,undefined' },
  ],
])('%s', async (source, outcome) => expect(await call(source)).toMatchObject(outcome));

it('finds a handler whose tool name is not an identifier', async () => {
  expect(await call('const get_it = () => 1', 'get-it')).toMatchObject({ result: 1 });
});

it.each(['g', 'eval', 'toString', 'setTimeout', 'delete', 'f()'])('has no handler for %s', async (name) => {
  expect(await call('function f() {}', name)).toEqual({});
});
