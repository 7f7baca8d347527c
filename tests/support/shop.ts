const object = (properties, required) => ({ type: 'object', properties, required });
const text = { type: 'string' };
const textOrNull = { type: ['string', 'null'] };

/** Tools with optional keys at every depth, real nulls beside them, and constraints that strict mode cannot send. */
export const SHOP = {
  message: 'Place an order.',
  handlers: '',
  tools: JSON.stringify([
    {
      name: 'search',
      parameters: object({ query: text, limit: { type: 'integer', minimum: 1, maximum: 9 }, after: textOrNull }, [
        'query',
      ]),
    },
    {
      name: 'order',
      parameters: {
        ...object(
          {
            lines: { type: 'array', items: { $ref: '#/$defs/line' } },
            pay: {
              anyOf: [
                object({ kind: { type: 'string', const: 'card' }, note: text }, ['kind']),
                object({ kind: { type: 'string', const: 'cash' }, note: textOrNull }, ['kind', 'note']),
              ],
            },
          },
          ['lines', 'pay'],
        ),
        $defs: {
          line: object({ price: { type: 'number', multipleOf: 0.01 }, size: { type: 'string', enum: ['S', 'é'] } }, [
            'price',
          ]),
        },
      },
    },
    {
      name: 'notify',
      parameters: object(
        {
          at: { type: 'string', format: 'date-time' },
          code: { type: 'string', pattern: '^[A-Z]\\-\\d+$', maxLength: 4 },
        },
        ['at', 'code'],
      ),
    },
  ]),
};

export const SHOP_CALLS = [
  ['search', { query: 'mug', limit: null, after: null }],
  ['search', { query: 'tasse à café', limit: 3, after: 'x' }],
  ['search', { query: 'mug' }],
  ['search', { query: 7, limit: 'many', after: null, extra: true }],
  ['search', { query: 'mug', limit: 10, after: null }],
  ['search', {}],
  ['order', { lines: [{ price: 19.99, size: null }], pay: { kind: 'card', note: null } }],
  ['order', { lines: [{ price: 19.99, size: 'S' }], pay: { kind: 'cash', note: null } }],
  [
    'order',
    {
      lines: [
        { price: 1, size: 'S' },
        { price: 0.001, size: 'XL' },
      ],
      pay: { kind: 'gold', note: 'x' },
    },
  ],
  ['notify', { at: '2027-01-04T10:00:00Z', code: 'A-17' }],
  ['notify', { at: 'tomorrow', code: 'a-1700' }],
  ['constructor', {}],
];
