import { inspect } from 'node:util';
import { makeArguments, STREAMS } from './stream-inputs.js';

const json = JSON.stringify;
const many = (length, make) => Array.from({ length }, (_, index) => make(index));

export const history = (messages) => ({
  model: 'gpt-6-luna',
  messages: many(messages / 4, (n) => [
    { role: 'user', content: `Question ${n}: ${'where is the parcel now '.repeat(8)}` },
    {
      role: 'assistant',
      content: null,
      tool_calls: [{ id: `call_${n}`, type: 'function', function: { name: 'track', arguments: json({ parcel: n }) } }],
    },
    { role: 'tool', tool_call_id: `call_${n}`, content: json({ log: many(6, (step) => `step ${step} is done`) }) },
    { role: 'assistant', content: 'It is on its way, and should be there by Friday.' },
  ]).flat(),
});

const python = (value) =>
  json(value).replaceAll('\\"', '\0').replaceAll('"', "'").replaceAll('\0', '"').replaceAll(':null', ': None');
const chatStream = (amount) => STREAMS.chat(makeArguments(amount * 14));
const ENDPOINT = 'https://api.openai.com/v1/chat/completions';

/** Each way of writing a paste, from an amount that its length is proportional to. */
const FORMS = {
  JSON: (amount) => json(history(amount), null, 2),
  'Python literal': (amount) => python(history(amount)),
  'Node output': (amount) => inspect(history(amount), { depth: null, maxArrayLength: null, compact: false }),
  curl: (amount) => `curl ${ENDPOINT} \\\n  -d '${json(history(amount))}'`,
  'JSON in a string': (amount) => json(json(history(amount))),
  HAR: (amount) =>
    json({
      log: {
        entries: [{ request: { method: 'POST', url: ENDPOINT }, response: { content: { text: chatStream(amount) } } }],
      },
    }),
  'JSON lines': (amount) =>
    many(amount, (n) =>
      json({
        custom_id: `r${n}`,
        response: { body: { choices: [{ finish_reason: 'tool_calls', message: history(4).messages[1] }] } },
      }),
    ).join('\n'),
  SSE: chatStream,
  'log lines': (amount) => chatStream(amount).replace(/^data/gm, '2027-01-02T11:20:03.100Z [debug] data'),
};

export const PASTES = Object.entries(FORMS).map(([name, make]) => ({
  name,
  ofSize: (bytes) => make(4 * Math.round((100 * bytes) / make(400).length)),
}));

export const toolList = (length) =>
  json(
    many(length, (n) => ({
      name: `tool_${n}`,
      description: 'Looks something up, and says what it found.',
      params: {
        query: { type: 'string', description: 'What to look for' },
        limit: { type: 'integer', minimum: 1 },
        order: { enum: ['new', 'old'] },
        tags: { type: 'array', items: { type: 'string' } },
      },
      required: ['query'],
    })),
    null,
    2,
  );

const repeated = (length, write) => Array.from({ length }, (_, index) => write(index)).join('\n');

export const zodTools = (length) =>
  `import { z } from 'zod';\n${repeated(
    length,
    (index) => `server.registerTool(
  'tool_${index}',
  {
    description: 'Finds orders.',
    inputSchema: {
      query: z.string().min(2).describe('Words to look for'),
      status: z.enum(['open', 'shipped']).optional(),
      page: z.object({ size: z.number().int().max(50).default(10), after: z.string().nullable() }),
    },
  },
  async ({ query, status, page }) => {
    const orders = await store.find(query, { status, ...page });
    return { content: orders.map((order) => ({ type: 'text', text: JSON.stringify(order) })) };
  },
);`,
  )}`;

export const pythonTools = (length) =>
  `from pydantic import Field\n${repeated(
    length,
    (index) => `@mcp.tool(
    name="tool_${index}",
)
async def find_${index}(
    query: str = Field(min_length=2, description="Words to look for"),
    status: Literal["open", "shipped"] | None = None,
    size: Annotated[int, Field(le=50)] = 10,
) -> list[str]:
    """Finds orders."""
    orders = await store.find(query, status=status, size=size)
    return [json.dumps(order) for order in orders]`,
  )}`;
