import { inspect } from 'node:util';

const FRAGMENT = /[^]{1,12}/g;
const json = JSON.stringify;
const data = (event) => `data: ${json(event)}\n\n`;
const named = (event) => `event: ${event.type}\n${data(event)}`;
const many = (length, make) => Array.from({ length }, (_, index) => make(index));

export const makeArguments = (bytes) => ({
  rows: many(Math.ceil(bytes / 140), (n) => ({
    id: `r${n}`,
    paid: n % 3 === 0,
    who: { name: `Zoë ${n}`, at: [38.72, -9.14] },
    note: 'Leave at the "blue" door.\nRing twice.',
    tags: ['gift'],
  })),
});

/** One call in 12-character fragments. Written by hand, so that no contender reads its own writing. */
export const STREAMS = {
  chat(args) {
    const chunk = (delta, reason = null) =>
      data({
        id: 'chatcmpl-1',
        object: 'chat.completion.chunk',
        created: 1,
        model: 'm',
        choices: [{ index: 0, delta, finish_reason: reason }],
      });
    const opening = chunk({
      role: 'assistant',
      tool_calls: [{ index: 0, id: 'call_1', type: 'function', function: { name: 'save', arguments: '' } }],
    });
    const pieces = json(args)
      .match(FRAGMENT)
      .map((piece) => chunk({ tool_calls: [{ index: 0, function: { arguments: piece } }] }));
    return `${opening}${pieces.join('')}${chunk({}, 'tool_calls')}data: [DONE]\n\n`;
  },
  responses(args) {
    const item = {
      type: 'function_call',
      id: 'fc_1',
      call_id: 'call_1',
      name: 'save',
      arguments: json(args),
      status: 'completed',
    };
    const place = { item_id: 'fc_1', output_index: 0 };
    return [
      { type: 'response.created', response: { id: 'resp_1', object: 'response', status: 'in_progress', output: [] } },
      { type: 'response.output_item.added', output_index: 0, item: { ...item, arguments: '', status: 'in_progress' } },
      ...item.arguments
        .match(FRAGMENT)
        .map((delta) => ({ type: 'response.function_call_arguments.delta', ...place, delta })),
      { type: 'response.function_call_arguments.done', ...place, arguments: item.arguments },
      { type: 'response.output_item.done', output_index: 0, item },
      {
        type: 'response.completed',
        response: { id: 'resp_1', object: 'response', status: 'completed', output: [item] },
      },
    ]
      .map((event, index) => named({ ...event, sequence_number: index }))
      .join('');
  },
  anthropic: (args) =>
    [
      {
        type: 'message_start',
        message: {
          id: 'msg_1',
          type: 'message',
          role: 'assistant',
          content: [],
          stop_reason: null,
          usage: { input_tokens: 1, output_tokens: 1 },
        },
      },
      {
        type: 'content_block_start',
        index: 0,
        content_block: { type: 'tool_use', id: 'toolu_1', name: 'save', input: {} },
      },
      ...json(args)
        .match(FRAGMENT)
        .map((piece) => ({
          type: 'content_block_delta',
          index: 0,
          delta: { type: 'input_json_delta', partial_json: piece },
        })),
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason: 'tool_use' }, usage: { output_tokens: 1 } },
      { type: 'message_stop' },
    ]
      .map(named)
      .join(''),
};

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
