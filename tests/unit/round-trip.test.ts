import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { loadFormats } from '../../src/core/formats';
import { pathKey, startsWith } from '../../src/core/json/path';
import { allParts } from '../../src/core/model/conversation';
import { translateRequest } from '../../src/core/translate/request';

const formats = await loadFormats();
const at = [];
const word = fc.stringMatching(/^[a-z]{3,8}$/);
const text = fc
  .tuple(word, fc.string({ unit: 'grapheme', maxLength: 6 }))
  .map((pieces) => ({ type: 'text', text: pieces.join(''), at }));
const file = fc.constantFrom(
  ...[
    { kind: 'image', mediaType: 'image/png', data: 'QUJD' },
    { kind: 'document', mediaType: 'application/pdf', data: 'REVG' },
    { kind: 'audio', mediaType: 'audio/wav', data: 'R0hJ' },
  ].map((fields) => ({ type: 'file', ...fields, at })),
);
const said = fc.array(fc.oneof(text, text, file), { minLength: 1, maxLength: 3 });
const round = fc.record({
  texts: fc.array(text, { maxLength: 2 }),
  calls: fc.array(
    fc.record({ args: fc.dictionary(word, fc.oneof(word, fc.integer()), { maxKeys: 2 }), result: text }),
    { minLength: 1, maxLength: 3 },
  ),
});

const conversation = fc
  .record({
    system: text,
    said,
    rounds: fc.array(round, { maxLength: 3 }),
    maxTokens: fc.integer({ min: 16, max: 9999 }),
    stop: fc.option(fc.array(word, { minLength: 1, maxLength: 2 }), { nil: undefined }),
  })
  .map(({ system, said: parts, rounds, ...settings }) => ({
    ...settings,
    tools: [
      {
        kind: 'function',
        name: 'f',
        description: 'Does it.',
        schema: { type: 'object', properties: {} },
        at,
        fieldsAt: at,
        schemaAt: at,
      },
    ],
    turns: [
      { role: 'system', parts: [system], at },
      { role: 'user', parts, at },
      ...rounds.flatMap(({ texts, calls }, index) => {
        const id = (position) => `call_${index}_${position}`;
        const made = calls.map(({ args }, position) => ({
          type: 'call',
          style: 'function',
          id: id(position),
          name: 'f',
          argsText: JSON.stringify(args),
          argsAt: at,
          at,
        }));
        const results = calls.map(({ result }, position) => ({
          type: 'result',
          style: 'function',
          callId: id(position),
          name: 'f',
          content: [result],
          isError: false,
          at,
        }));
        return [
          { role: 'assistant', parts: [...texts, ...made], at },
          { role: 'user', parts: results, at },
        ];
      }),
    ],
  }));

/** What a part says, whichever format said it. */
const meaning = (part) => [
  part.type,
  part.text ?? part.data ?? part.argsText ?? part.content.map(meaning),
  part.id ?? part.callId,
];
const isPlaceholder = ({ text: words }) => words?.includes('left out in translation');
const onWire = ({ body }) => JSON.parse(JSON.stringify(body));

describe.each(formats)('a conversation in $name', (from) => {
  it.each(formats.filter((format) => format !== from))('comes back from $name with only the listed losses', (to) =>
    fc.assert(
      fc.property(conversation, (made) => {
        const source = from.request.read(onWire(from.request.write(made)));
        const there = translateRequest(source, { from, to });
        const back = translateRequest(to.request.read(onWire(there), there.path), {
          from: to,
          to: from,
          model: source.model,
        });
        const returned = from.request.read(onWire(back), back.path);
        const lost = there.changes.filter(({ kind }) => kind === 'lost').map(({ path }) => path);
        const kept = allParts(source.turns).filter((part) => !lost.some((path) => startsWith(part.at, path)));
        const real = (parts) => parts.filter((part) => !isPlaceholder(part)).map(meaning);
        expect(real(allParts(returned.turns))).toEqual(real(kept));
        expect(returned.tools).toMatchObject([{ name: 'f', description: 'Does it.' }]);
        for (const name of ['maxTokens', 'stop']) {
          const isLost = lost.some((path) => pathKey(path) === pathKey(source.origins[name] ?? []));
          expect(returned[name]).toEqual(isLost ? undefined : source[name]);
        }
      }),
      { seed: 11, numRuns: 40 },
    ),
  );
});
