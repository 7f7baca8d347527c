import { estimateTokenCount } from 'tokenx';
import { expect, it } from 'vitest';
import { textTokens, toolTokens } from '../../src/core/check/tokens';
import { toolAsTypeScript } from '../../src/core/check/tool-as-typescript';
import { DEFAULT_FORMATS } from '../../src/core/formats';

const [chat, responses, anthropic] = DEFAULT_FORMATS;
const tool = {
  kind: 'function',
  name: 'book',
  description: 'Books a crossing.',
  schema: {
    type: 'object',
    properties: {
      port: { enum: ['Oban', 'Mull'], description: 'Where from' },
      cars: { type: 'array', items: { $ref: '#/$defs/Car' } },
    },
    required: ['port'],
    $defs: { Car: { type: ['string', 'null'] } },
  },
};

it('writes a tool as a TypeScript declaration', () => {
  expect(toolAsTypeScript(tool)).toBe(
    'type Car = string | null;\n// Books a crossing.\ntype book = (_: {\n// Where from\nport: "Oban" | "Mull",\ncars?: Car[],\n}) => any;',
  );
});

it("counts a tool in its vendor's way", () => {
  expect(toolTokens(tool, chat)).toBe(estimateTokenCount(toolAsTypeScript(tool)));
  expect(toolTokens(tool, responses)).toBe(toolTokens(tool, chat));
  expect(toolTokens(tool, anthropic) / toolTokens(tool)).toBeCloseTo(1.35, 1);
});

it("scales a text by its vendor's factor", () => {
  const text = 'the cat sat on the mat '.repeat(100);
  expect([textTokens(''), textTokens(text), textTokens(text, anthropic)]).toEqual([0, 600, 690]);
});
