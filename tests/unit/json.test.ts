import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseJson } from '../../src/core/text/parse-json';

const nested = (depth) => `${'['.repeat(depth)}${']'.repeat(depth)}`;

it.each([
  ['9007199254740991', 9007199254740991],
  ['9007199254740993', 9007199254740993n],
  ['{"a":[1,{"b":-12345678901234567890}]}', { a: [1, { b: -12345678901234567890n }] }],
  ['["12345678901234567890",0.1234567890123456,1e300]', ['12345678901234567890', 0.1234567890123456, 1e300]],
])('reads the numbers of %s', (text, value) => expect(parseJson(text)).toStrictEqual(value));

it('reads what stands beside a big integer as JSON.parse does', () => {
  const text = fc.json({ stringUnit: 'grapheme' }).filter((json) => !/\d{16}/.test(json));
  fc.assert(
    fc.property(text, (json) => {
      expect(parseJson(`[${json},9007199254740993]`)).toEqual([JSON.parse(json), 9007199254740993n]);
    }),
    { seed: 1, numRuns: 300 },
  );
});

it('reads 200 levels and refuses 201', () => {
  expect(parseJson(nested(200))).toEqual(JSON.parse(nested(200)));
  expect(() => parseJson(nested(201))).toThrow(/200 levels/);
});
