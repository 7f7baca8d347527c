// Tools of the kind that users bring, with the result that each gives. `?` marks an optional argument.

const TYPES = { s: { type: 'string' }, n: { type: 'number' }, i: { type: 'integer' }, b: { type: 'boolean' } };

function typeOf(short) {
  if (short.endsWith('[]')) return { type: 'array', items: typeOf(short.slice(0, -2)) };
  return TYPES[short] ?? { type: 'string', enum: short.split('|') };
}

/** `tools` maps a name to its description, its arguments as `city:s days?:i`, and its result. */
export function toolset(tools) {
  const entries = Object.entries(tools);
  const definitions = entries.map(([name, [description, args]]) => {
    const params = args
      .split(' ')
      .filter(Boolean)
      .map((arg) => arg.split(':'));
    return {
      name,
      description,
      parameters: {
        type: 'object',
        properties: Object.fromEntries(params.map(([key, type]) => [key.replace('?', ''), typeOf(type)])),
        required: params.map(([key]) => key).filter((key) => !key.endsWith('?')),
      },
    };
  });
  const handlers = entries.map(
    ([name, [, , result = { ok: true }]]) => `const ${name} = () => (${JSON.stringify(result)});`,
  );
  return { tools: JSON.stringify(definitions), handlers: handlers.join('\n') };
}

export const BILLING = toolset({
  list_invoices: [
    'List the invoices of a customer.',
    'customer_id:s status?:paid|open',
    [
      { id: 'in_1', status: 'paid' },
      { id: 'in_2', status: 'overdue' },
    ],
  ],
  find_customer: ['Find a customer by email.', 'email:s', { id: 'cus_9', name: 'Acme', error: null }],
  refund_invoice: ['Refund an invoice.', 'invoice_id:s amount?:n'],
});

export const WEATHER = toolset({
  get_weather: ['Get the weather at a place.', 'latitude:n longitude:n', { temp: 4 }],
  geocode: ['Turn a city into coordinates.', 'city:s', { lat: 59.9, lon: 10.7 }],
  get_time: ['Get the local time.', 'city:s', { time: '10:00' }],
});

export const TASKS = toolset({
  list_tasks: [
    'List all tasks.',
    '',
    [
      { id: 1, title: 'Call Sam', done: false },
      { id: 2, title: 'Pay rent', done: false },
    ],
  ],
  create_task: ['Create a task.', 'title:s due_date?:s priority?:low|high', { id: 3 }],
  complete_task: ['Mark a task as done.', 'task_id:i'],
});

export const HOME = toolset({
  set_light: ['Turn a light on or off.', 'room:s on:b brightness?:i'],
  search_products: [
    'Search the catalogue.',
    'query:s max_price?:n',
    [
      { sku: 'K-1', price: 40 },
      { sku: 'K-2', price: 25 },
    ],
  ],
  checkout: ['Pay for a product.', 'sku:s'],
});

export const MONEY = toolset({
  get_stock_price: ['Get the price of a share.', 'ticker:s', { price: 10 }],
  convert_currency: ['Convert an amount between currencies.', 'amount:n from:s to:s', { converted: 9 }],
  send_email: ['Send an email.', 'to:s body:s'],
});

export const LIBRARY = toolset({
  search_books: ['Search the catalogue by title or author.', 'query:s limit?:i'],
  reserve_book: ['Reserve a book for a member.', 'book_id:s member_id:s branch?:central|north'],
  renew_loan: ['Extend a loan by some days.', 'loan_id:s days:i'],
});

export const PARCELS = toolset({
  get_shipping_quote: ['Get the price of sending a parcel.', 'from_city:s to_city:s weight_kg:n'],
  track_parcel: ['Get the current location of a parcel.', 'tracking_number:s'],
});
