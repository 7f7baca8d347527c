import { expect, it } from 'vitest';
import { readPlaced } from '../support/sources';

const compact = (name) =>
  `{\n  name: "${name}",\n  description: "d",\n  params: {\n    a: { type: "string" },\n  },\n  required: ["a"],\n}`;
const mcp = (name) => ({ name, inputSchema: { type: 'object', properties: { a: { type: 'string' } } } });

it.each(
  Object.entries({
    'two tools': `${compact('x')}\n${compact('y')}`,
    'a list': `[${compact('x')},\n${compact('y')}]`,
    variables: `const x = ${compact('x')};\nconst y = ${compact('y')};`,
    MCP: JSON.stringify({ result: { tools: [mcp('x'), mcp('y')] } }, null, 1),
    Zod: 's.tool("x", {\n a: z.string().describe("d"),\n b: z.int(),\n}, h);\ns.tool("y", {}, h);',
    Python: '@tool\ndef x(\n    a: list[str],\n    b: int = Field(1, le=2),\n):\n    """d"""\n@tool\ndef y(): ...',
  }),
)('in %s, no lost or stray bracket or comma changes a tool without a problem', async (_, text) => {
  const { tools } = await readPlaced(text);
  const lost = [...text.matchAll(/[,{}()[\]]/g)].map(({ index }) => text.slice(0, index) + text.slice(index + 1));
  const stray = [...text.matchAll(/[,\n]/g)].map(({ index }) => `${text.slice(0, index)}}${text.slice(index)}`);
  for (const damaged of [...lost, ...stray]) {
    const read = await readPlaced(damaged);
    if (!read.problems.some(({ unread }) => unread)) expect(read.tools, damaged).toEqual(tools);
  }
});

it.each([
  ['null', 'null'],
  ['7', '7'],
  ['...others', '...others'],
  ['{ description: "d", inputSchema: {} }', '{ description: "d", inputSchema: {} }'],
  ['{ name: "b", description: "d", inputschema: {} }', 'inputschema: {}'],
  ['{ name: "b", params: {}, speed: { type: "number" } }', 'speed: { type: "number" }'],
  ['{ name: Names.B, params: {} }', 'Names.B'],
])('the entry %s is one problem, and the others are read', async (entry, place) =>
  expect(await readPlaced(`[${compact('x')}, ${entry}, ${compact('y')}]`)).toMatchObject({
    names: ['x', 'y'],
    places: [place],
    problems: [{ severity: 'error', unread: true }],
  }),
);

it('reports an argument beside `properties`', async () => {
  const { places } = await readPlaced('{ name: "a", parameters: { properties: {}, b: { type: "string" } } }');
  expect(places).toEqual(['b: { type: "string" }']);
});

it('says that a server has more tools', async () =>
  expect(await readPlaced(JSON.stringify({ result: { tools: [mcp('x')], nextCursor: 'p2' } }))).toMatchObject({
    names: ['x'],
    places: ['"nextCursor":"p2"'],
  }));

it.each([
  ['{"$ref": "#/$defs/Node", "$defs": {"Node": {"description": "d", "type": "object"}}}', 'Node'],
  ['{"$ref": "#/definitions/create_order", "definitions": {"create_order": {"description": "d"}}}', 'create_order'],
  ['const create_order = { type: "object", description: "d" }', 'create_order'],
  ['{"$id": "https://example.com/order.schema.json", "type": "object", "description": "d"}', 'order'],
])('%s keeps its name and description', async (text, name) =>
  expect((await readPlaced(text)).tools).toMatchObject([{ name, description: 'd' }]),
);

it('shows the line that prints the schema of source that is not read', async () =>
  expect((await readPlaced('type Args struct {\n\tCity string\n}')).problems[0].message).toContain(
    'jsonschema.Reflect',
  ));
