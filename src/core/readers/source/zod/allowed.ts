/** How an argument is turned into what `zod` takes. Any further argument is a message or options. */
export type Parameter = 'schema' | 'schemas' | 'shape' | 'value';

const table = (rows: [names: string, ...parameters: Parameter[]][]): Map<string, Parameter[]> =>
  new Map(rows.flatMap(([names, ...parameters]) => names.split(' ').map((name) => [name, parameters])));

/** The only methods of a schema that are ever called. */
export const METHODS = table([
  ['optional exactOptional nullable nullish nonoptional array readonly brand unwrap removeDefault'],
  ['int safe finite positive negative nonnegative nonpositive nonempty'],
  ['email url uuid uuidv4 uuidv6 uuidv7 guid emoji nanoid cuid cuid2 ulid xid ksuid'],
  ['ipv4 ipv6 cidrv4 cidrv6 base64 base64url e164 jwt date time datetime duration'],
  ['trim toLowerCase toUpperCase lowercase uppercase normalize slugify'],
  ['strict strip passthrough loose keyof'],
  ['describe meta default prefault catch min max length size gt gte lt lte multipleOf step', 'value'],
  ['regex includes startsWith endsWith pick omit partial required extract exclude', 'value'],
  ['extend safeExtend', 'shape'],
  ['merge or and pipe catchall rest', 'schema'],
]);

/** The options that change a JSON Schema. */
export const OPTIONS = ['offset', 'local', 'precision', 'version'];
