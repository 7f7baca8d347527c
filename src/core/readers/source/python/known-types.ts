import type { JsonObject } from '../../../json/value';

const formatted = (format: string): JsonObject => ({ type: 'string', format });

const ROWS: [names: string, schema: JsonObject][] = [
  ['str StrictStr LiteralString AnyStr', { type: 'string' }],
  ['int StrictInt', { type: 'integer' }],
  ['float StrictFloat FiniteFloat', { type: 'number' }],
  ['bool StrictBool', { type: 'boolean' }],
  ['NoneType', { type: 'null' }],
  ['Any object JsonValue', {}],
  ['Decimal', { anyOf: [{ type: 'number' }, { type: 'string' }] }],
  ['PositiveInt', { type: 'integer', exclusiveMinimum: 0 }],
  ['NegativeInt', { type: 'integer', exclusiveMaximum: 0 }],
  ['NonNegativeInt', { type: 'integer', minimum: 0 }],
  ['NonPositiveInt', { type: 'integer', maximum: 0 }],
  ['PositiveFloat', { type: 'number', exclusiveMinimum: 0 }],
  ['NegativeFloat', { type: 'number', exclusiveMaximum: 0 }],
  ['NonNegativeFloat', { type: 'number', minimum: 0 }],
  ['NonPositiveFloat', { type: 'number', maximum: 0 }],
  ['datetime AwareDatetime NaiveDatetime PastDatetime FutureDatetime', formatted('date-time')],
  ['date PastDate FutureDate', formatted('date')],
  ['time', formatted('time')],
  ['timedelta', formatted('duration')],
  ['bytes', formatted('binary')],
  ['UUID', formatted('uuid')],
  ['UUID4', formatted('uuid4')],
  ['EmailStr', formatted('email')],
  ['AnyUrl AnyHttpUrl', { ...formatted('uri'), minLength: 1 }],
  ['HttpUrl', { ...formatted('uri'), minLength: 1, maxLength: 2083 }],
  ['Path', formatted('path')],
  ['FilePath', formatted('file-path')],
  ['DirectoryPath', formatted('directory-path')],
  ['IPv4Address', formatted('ipv4')],
  ['IPv6Address', formatted('ipv6')],
  ['IPvAnyAddress', formatted('ipvanyaddress')],
  ['SecretStr', { ...formatted('password'), writeOnly: true }],
];

/** The schemas that Pydantic gives to types without arguments. */
export const KNOWN_TYPES = new Map(ROWS.flatMap(([names, schema]) => names.split(' ').map((name) => [name, schema])));

/** `conint(…)` and its like, with the type that each constrains. */
export const CONSTRAINED_TYPES = new Map(
  Object.entries({
    conint: 'int',
    confloat: 'float',
    constr: 'str',
    condecimal: 'Decimal',
    condate: 'date',
    conlist: 'list',
    conset: 'set',
  }),
);
