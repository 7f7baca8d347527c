import { expect, it } from 'vitest';
import { readSource } from '../../src/core/readers/tools/read-source';
import { readPlaced } from '../support/sources';

const NULL = { type: 'null' };

// The schemas are those of Pydantic 2.14, without its titles.
it.each([
  [
    'set[int] = Field(default_factory=set, max_length=3)',
    { type: 'array', items: { type: 'integer' }, uniqueItems: true, maxItems: 3 },
  ],
  ['Annotated[int, Gt(0)] = Field(5, le=10 * 5)', { type: 'integer', exclusiveMinimum: 0, maximum: 50, default: 5 }],
  ['Optional[str] = Field(None, min_length=1)', { anyOf: [{ type: 'string', minLength: 1 }, NULL], default: null }],
  ['"constr(max_length=3) | None"', { anyOf: [{ type: 'string', maxLength: 3 }, NULL] }],
  ['tuple[int, ...]', { type: 'array', items: { type: 'integer' } }],
  ['Literal[Colour.RED]', { type: 'string', const: 'red' }],
  ['float = 1.', { type: 'number', default: 1 }],
  [`str = Field(description=f"{{a}} {', '.join(['b', 'c'])}")`, { type: 'string', description: '{a} b, c' }],
])('reads the field %s', async (field, schema) => {
  const text = `class Colour(StrEnum):\n    RED = auto()\nclass M(BaseModel):\n    a: ${field}\n`;
  const { fields, problems } = await readPlaced(text);
  expect([fields, problems]).toEqual([{ a: schema }, []]);
});

const MODEL = 'class In(BaseModel):\n    a: int\n';
const FUNCTION = 'def find(a: int):\n    pass\ndef other(b: int):\n    pass\n';

it.each([
  [`${FUNCTION}mcp.add_tool(find)`, 'find'],
  [`${FUNCTION}mcp.tool(name="t")(find)`, 't'],
  [`${FUNCTION}Agent(tools=[find])`, 'find'],
  [`${MODEL}${FUNCTION}StructuredTool.from_function(func=other, name="t", args_schema=In)`, 't'],
  [`${MODEL}class T(BaseTool):\n    name: str = "t"\n    args_schema: Type[BaseModel] = In`, 't'],
  [`${MODEL}openai.pydantic_function_tool(In)`, 'In'],
  [`${MODEL}${FUNCTION}Tool(name="t", inputSchema=In.model_json_schema())`, 't'],
  [`${FUNCTION}tools = [{"name": "t", "input_schema": {"properties": {"a": {"type": "integer"}}}}]`, 't'],
  ['HELP = """\n```\nx\n```\n"""\ndef find(a: int) -> str:', 'find'],
])('finds the one tool in %s', async (text, name) =>
  expect(await readPlaced(text)).toMatchObject({ names: [name], fields: { a: { type: 'integer' } }, problems: [] }),
);

it.each([
  ['def f(a: Colour): ...', 'Colour', true],
  ['def f(a: int = Field(le=settings.limit)): ...', 'settings.limit', true],
  ['class M(Imported):\n    a: int = Field(1)', 'Imported', true],
  ['def f(a: Annotated[int, AfterValidator(even)]): ...', 'AfterValidator(even)', false],
])('%s has a problem at %s', async (text, place, unread) =>
  expect(await readPlaced(text)).toMatchObject({ places: [place], problems: [{ unread }] }),
);

it('links a keyword of a nested model to its place', async () => {
  const text = 'class In(BaseModel):\n    a: int = Field(le=99)\n@tool\ndef f(b: In): ...';
  const { start, end } = (await readSource(text)).document.locate([
    0,
    'parameters',
    '$defs',
    'In',
    'properties',
    'a',
    'maximum',
  ]);
  expect(text.slice(start, end)).toBe('99');
});
