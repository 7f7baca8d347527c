/** How an argument is turned into what `zod` takes. Any further argument is a message or options. */
export type Parameter = 'schema' | 'schemas' | 'shape' | 'value';

const table = (rows: [names: string, ...parameters: Parameter[]][]): Map<string, Parameter[]> =>
  new Map(rows.flatMap(([names, ...parameters]) => names.split(' ').map((name) => [name, parameters])));

const STRING_FORMATS =
  'email url uuid uuidv4 uuidv6 uuidv7 guid emoji nanoid cuid cuid2 ulid xid ksuid ipv4 ipv6 cidrv4 cidrv6 base64 base64url e164 jwt';

/** The only functions of `z` that are ever called. */
export const FUNCTIONS = table([
  ['string number int int32 uint32 int64 float32 float64 bigint boolean stringbool date file json'],
  ['null undefined void any unknown never nan symbol custom instanceof'],
  [`${STRING_FORMATS} httpUrl hostname hex mac iso.date iso.time iso.datetime iso.duration`],
  ['coerce.string coerce.number coerce.boolean coerce.bigint coerce.date'],
  ['object strictObject looseObject', 'shape'],
  ['array set optional exactOptional nullable nullish nonoptional readonly keyof', 'schema'],
  ['record partialRecord looseRecord map intersection pipe', 'schema', 'schema'],
  ['union xor tuple', 'schemas'],
  ['discriminatedUnion', 'value', 'schemas'],
  ['enum nativeEnum literal hash', 'value'],
]);

/** The only methods of a schema that are ever called. */
export const METHODS = table([
  ['optional exactOptional nullable nullish nonoptional array readonly brand unwrap removeDefault'],
  ['int safe finite positive negative nonnegative nonpositive nonempty'],
  [`${STRING_FORMATS} date time datetime duration`],
  ['trim toLowerCase toUpperCase lowercase uppercase normalize slugify'],
  ['strict strip passthrough loose keyof'],
  ['describe meta default prefault catch min max length size gt gte lt lte multipleOf step', 'value'],
  ['regex includes startsWith endsWith pick omit partial required extract exclude', 'value'],
  ['extend safeExtend', 'shape'],
  ['merge or and pipe catchall rest', 'schema'],
]);

/** The options that change a JSON Schema. */
export const OPTIONS = ['offset', 'local', 'precision', 'version'];
