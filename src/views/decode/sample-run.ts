import { DEFAULT_FORMATS } from '../../core/formats';
import { compactJson } from '../../core/json/print';
import type { Json } from '../../core/json/value';
import { resultFor, textPart, userTurn, type CallPart, type Turn } from '../../core/model/conversation';
import type { FunctionTool } from '../../core/model/tool';

const tool = (name: string, description: string, key: string): FunctionTool => ({
  ...{ kind: 'function', name, description, at: [], fieldsAt: [], schemaAt: [] },
  schema: { type: 'object', properties: { [key]: { type: 'string' } }, required: [key] },
});

const TOOLS = [
  tool('list_orders', 'Lists the orders of one shop.', 'shop'),
  tool('get_order', 'Gives the status of an order.', 'order_id'),
  tool('get_customer', 'Gives the customer who placed an order.', 'order_id'),
  tool('refund', 'Refunds an order that is late.', 'order_id'),
];

const ORDERS = ['A-11', 'A-12', 'A-13', 'A-14', 'A-15', 'A-16', 'A-17'];
const LATE = 'A-17';

type Step = [tool: string, args: Json, result: string];

// One handler returns an object where the API wants text. The model cannot read it, so it asks again and again.
const STEPS: Step[] = [
  ['list_orders', { shop: 'Oban' }, compactJson(ORDERS)],
  ...ORDERS.map((id): Step => [
    'get_order',
    { order_id: id },
    compactJson({ status: id === LATE ? 'late' : 'delivered' }),
  ]),
  ...Array.from({ length: 5 }, (): Step => ['get_customer', { order_id: LATE }, '[object Object]']),
];

const SYSTEM = 'You look after the orders of a small shop. Check who the customer is before you refund an order.';
const ANSWER = `Order ${LATE} is late, but I could not find its customer, so I have not refunded it.`;

/** The log of a short run, with one request or reply on each line. */
export function sampleRun(): string {
  const [format] = DEFAULT_FORMATS;
  if (!format) return '';
  const model = format.defaultModel;
  const turns: Turn[] = [
    { role: 'system', parts: [textPart(SYSTEM)], at: [] },
    userTurn('Refund the late orders of the Oban shop.'),
  ];
  const bodies: Json[] = [];
  for (const [index, step] of [...STEPS, undefined].entries()) {
    const id = `${format.callIdPrefix}${index + 1}`;
    const call: CallPart | undefined = step && {
      ...{ type: 'call', style: 'function', id, argsAt: [], at: [] },
      name: step[0],
      argsText: compactJson(step[1]),
    };
    const parts = [call ?? textPart(ANSWER)];
    const input = 1100 + 64 * index;
    const usage = { input, output: 21, cached: index === 0 ? 0 : input - 64 };
    bodies.push(
      format.request.write({ model, turns, tools: TOOLS }).body,
      format.reply.write({ id: String(index + 1), model, parts, stop: call ? 'calls' : 'done', usage }).body,
    );
    if (call && step)
      turns.push({ role: 'assistant', parts, at: [] }, { role: 'user', parts: [resultFor(call, step[2])], at: [] });
  }
  return `${bodies.map(compactJson).join('\n')}\n`;
}
