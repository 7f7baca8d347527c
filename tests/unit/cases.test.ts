import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { decode } from '../../src/core';
import { examine } from '../../src/core/decode/decode';
import { FORMAT_IDS } from '../../src/core/formats';
import { isError } from '../../src/core/model/problem';
import { compareView } from '../../src/views/decode/compare';
import { detailOf } from '../../src/views/decode/detail';
import { excerptAround } from '../../src/views/decode/excerpt';
import { handOver } from '../../src/views/decode/hand-over';
import { overviewOf } from '../../src/views/decode/overview';
import { Paste } from '../../src/views/decode/paste';
import { rowsOf } from '../../src/views/decode/rows';
import { summarise } from '../../src/views/decode/summary';

const FOLDER = 'tests/fixtures/cases';
const read = (file) => readFileSync(`${FOLDER}/${file}`, 'utf8');
const CASES = readdirSync(FOLDER)
  .filter((file) => file.endsWith('.txt'))
  .map((file) => ({
    name: file.slice(0, -4),
    text: read(file),
    want: JSON.parse(read(file.replace('.txt', '.expect.json'))),
  }));

const CHOICES = { lanes: FORMAT_IDS, mode: 'act', accepted: [], results: {} };

describe.each(CASES)('$name', ({ text, want }) => {
  it.each([
    ['as pasted', text],
    ['with a BOM and CRLF', `\ufeff${text.replaceAll('\n', '\r\n')}`],
    [
      'indented in a fence, amid prose',
      `It's broken (again), see [1]:\n\n\`\`\`\n${text.replace(/^/gm, '  ')}\n\`\`\`\nAny ideas?`,
    ],
  ])('%s', async (_, paste) => {
    const { items, problems } = await decode(paste);
    const replies = items.filter(({ kind }) => kind === 'reply');
    expect({
      kind: items[0]?.kind,
      format: want.format && items[0]?.format,
      calls: want.calls && replies.flatMap(({ calls }) => calls),
      text: want.text && replies.map((reply) => reply.text).join(''),
      errors: want.clean && problems.filter(isError),
    }).toEqual({ kind: want.kind, format: want.format, calls: want.calls, text: want.text, errors: want.clean && [] });
    for (const { severity, mentions } of want.problems ?? []) {
      const said = problems
        .filter((problem) => severity === 'any' || problem.severity === severity)
        .map(({ message }) => message.toLowerCase());
      expect(said).toContainEqual(
        expect.toSatisfy((message) => mentions.every((word) => message.includes(word.toLowerCase()))),
      );
    }
    for (const { span } of problems) expect(span.start).toSatisfy((start) => start >= 0 && start < paste.length);
  });
});

/** Does everything that the page does with a paste. */
async function expectResultOrMessage(paste) {
  const examined = await examine(paste);
  expect(examined.problems.map(({ id }) => id)).not.toContain('internal');
  expect(examined.items.length + examined.problems.length > 0).toBe(paste.trim() !== '');
  const read = new Paste(paste, examined);
  summarise(read);
  compareView(read, 0);
  excerptAround(read, examined.problems[0]);
  for (const [position, subject] of read.subjects.entries()) {
    overviewOf(read, position);
    rowsOf(read, subject);
  }
  for (const index of examined.items.keys()) {
    await detailOf(read, index, CHOICES);
    await handOver(examined.items, index, CHOICES);
  }
  return examined;
}

describe('any damage gives a result or a message', () => {
  const texts = fc.constantFrom(...CASES.map(({ text }) => text));
  const runs = { seed: 4, numRuns: 1500 };

  it('a prefix, whose calls are never completed', () =>
    fc.assert(
      fc.asyncProperty(fc.constantFrom(...CASES), fc.nat(), async ({ text, want }, cut) => {
        const { items } = await expectResultOrMessage(text.slice(0, cut % text.length));
        const calls = want.calls ? items.flatMap((item) => item.calls ?? []).filter(({ args }) => args !== null) : [];
        for (const { args } of calls) expect(want.calls.map((call) => call.args)).toContainEqual(args);
      }),
      runs,
    ));

  it('a mutation of the text', () =>
    fc.assert(
      fc.asyncProperty(
        texts,
        fc.nat(),
        fc.nat(12),
        fc.constantFrom('', '"', "'", '{', '[', ']', '}', ',', '\\', '\n', 'null', '(', '…', '-1e999'),
        async (text, at, length, put) => {
          await expectResultOrMessage(text.slice(0, at % text.length) + put + text.slice((at % text.length) + length));
        },
      ),
      runs,
    ));

  it('a value of the wrong type', () =>
    fc.assert(
      fc.asyncProperty(
        texts,
        fc.nat(),
        fc.constantFrom('null', '7', '"x"', '[]', '{}', '[null]', 'true', '{"__proto__":1}'),
        async (text, nth, value) => {
          const keys = [...text.matchAll(/"\w+": ?/g)];
          const key = keys[nth % keys.length];
          await expectResultOrMessage(
            key ? `${text.slice(0, key.index)}${key[0]}${value},"was":${text.slice(key.index + key[0].length)}` : text,
          );
        },
      ),
      runs,
    ));
});
