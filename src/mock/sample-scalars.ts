import { asArray, asNumber, asText, type Json, type JsonObject } from '../core/json/value';

const BY_FORMAT: Record<string, string[]> = {
  'date-time': ['2027-03-14T09:30:00Z', '2027-03-15T16:00:00Z'],
  date: ['2027-03-14', '2027-03-21'],
  time: ['09:30:00Z', '16:00:00Z'],
  duration: ['PT30M', 'P1D'],
  email: ['ada@example.com', 'grace@example.com'],
  uri: ['https://example.com/docs', 'https://example.com/pricing'],
  hostname: ['example.com', 'api.example.com'],
  ipv4: ['192.0.2.10', '192.0.2.11'],
  ipv6: ['2001:db8::10', '2001:db8::11'],
  byte: ['SGVsbG8=', 'V29ybGQ='],
  uuid: ['3f2b8c1e-5d4a-4e7b-9c6f-0a1b2c3d4e5f', '9a8b7c6d-1e2f-4a3b-8c4d-5e6f7a8b9c0d'],
};

/** Believable values by the words in a property's name. The first row that fits is used. */
const BY_NAME: [words: RegExp, values: Json[]][] = [
  [/\b(?:id|ids|sku|ref|key)$/, ['A-17', 'B-02', 1042, 1043]],
  [/e ?mail|recipient|^(?:to|cc)$/, BY_FORMAT.email ?? []],
  [/\b(?:url|uri|link|website)/, BY_FORMAT.uri ?? []],
  [/time ?zone/, ['Europe/Lisbon', 'Asia/Tokyo']],
  [/\b(?:date|day)\b|\b(?:since|until|start|end|due)$/, BY_FORMAT.date ?? []],
  [/\btime\b|\bat$/, BY_FORMAT['date-time'] ?? []],
  [/city|location|place|destination|origin|town/, ['Lisbon', 'Oslo', 'Kyoto']],
  [/country/, ['Portugal', 'Norway', 'PT']],
  [/address|street/, ['12 Harbour Street', '4 Mill Lane']],
  [/phone/, ['+1 202 555 0142', '+1 202 555 0177']],
  [/currency/, ['EUR', 'USD']],
  [/lang|locale/, ['en', 'pt']],
  [/path|file|dir/, ['docs/notes.md', 'src/main.ts']],
  [/\bsql\b/, ['SELECT count(*) FROM orders']],
  [/command|\bcmd\b/, ['ls -l', 'git status']],
  [/ticker|symbol/, ['ACME', 'GLOB']],
  [/status|state/, ['shipped', 'pending']],
  [/reason/, ['No longer needed', 'Ordered twice']],
  [/title|subject/, ['Quarterly review', 'Launch plan']],
  [/\b(?:name|author|user|customer|owner)/, ['Ada Example', 'Sam Sample']],
  [
    /text|body|message|content|description|note|comment|summary/,
    ['Thanks, this looks good to me.', 'Please take another look.'],
  ],
  [/tag|label|category/, ['urgent', 'billing']],
  [/\blat/, [38.72, 59.91]],
  [/\bl(?:on|ng)/, [-9.14, 10.75]],
  [/price|amount|total|cost/, [19.99, 42]],
  [/quantity|\bqty\b/, [1, 2]],
  [/year/, [2027, 2026]],
  [/\bage\b/, [34, 52]],
  [/limit|max|size/, [10, 20]],
];

/** For patterns that the usual sample does not fit. They read better than what is generated from a pattern. */
const PLAIN_TEXTS = ['sample', 'Sample', 'SAMPLE', 'Sample-2027', '2027', '🙂'];

/** `orderId` and `order_id` both give "order id". */
export const wordsOf = (name: string): string =>
  name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[^\p{L}\d]+/gu, ' ')
    .trim()
    .toLowerCase();

/** The example in a description such as "The order's id, like A-17". */
function exampleIn(node: JsonObject): string | undefined {
  const [, quoted, bare] =
    /\b(?:like|e\.g\.,?|such as|for example,?) +(?:["'`]([^"'`]{1,60})["'`]|((?=\S*[A-Z\d])[^\s,;)]*[^\s,;.)]))/.exec(
      asText(node.description),
    ) ?? [];
  return quoted ?? bare;
}

const rotated = <Item>(list: Item[], by: number): Item[] => [
  ...list.slice(by % (list.length || 1)),
  ...list.slice(0, by % (list.length || 1)),
];

function numbersWithin(node: JsonObject, variant: number): number[] {
  const low = asNumber(node.minimum ?? node.exclusiveMinimum);
  const high = asNumber(node.maximum ?? node.exclusiveMaximum);
  const step = asNumber(node.multipleOf) ?? 1;
  const belowHigh = high === undefined ? step : Math.floor(high / step) * step - step * (1 + 2 * variant);
  const first = low === undefined ? belowHigh : Math.ceil(low / step) * step;
  return [
    3 + variant,
    first + step * variant,
    first + step * (variant + 1),
    ...(low !== undefined && high !== undefined
      ? [first + step * (variant % (Math.floor((high - first) / step) + 1))]
      : []),
    ...(low !== undefined && high !== undefined ? [(low + high) / 2] : []),
  ];
}

function fitLength(text: string, node: JsonObject): string {
  const shortest = Math.min(asNumber(node.minLength) ?? 0, 10_000);
  return text.padEnd(shortest, ` ${text}`).slice(0, asNumber(node.maxLength));
}

/** Values to try for one scalar, most believable first. `variant` asks for a different one. */
export function scalarCandidates(name: string, node: JsonObject, variant: number): Json[] {
  const words = wordsOf(name);
  const example = exampleIn(node);
  const given = [
    ...asArray(node.examples),
    ...[node.example, node.default, example, example && Number(example)].filter((value) => value !== undefined),
  ];
  const format = asText(node.format);
  const typical = Object.hasOwn(BY_FORMAT, format)
    ? BY_FORMAT[format]
    : BY_NAME.find(([pattern]) => pattern.test(words))?.[1];
  return [
    ...rotated(given, variant).slice(0, Math.max(0, given.length - variant)),
    ...rotated(
      asArray(node.enum).filter((value) => value !== null),
      variant,
    ),
    ...(variant < (typical?.length ?? 0) ? rotated(typical ?? [], variant) : []),
    fitLength(`${variant > 0 ? `${variant + 1}: ` : ''}sample ${words}`.trim(), node),
    ...rotated(PLAIN_TEXTS, variant),
    ...numbersWithin(node, variant),
    variant % 2 === 0,
    null,
  ];
}
