import addFormats, { type FormatName } from 'ajv-formats';
import { Ajv2020, type ErrorObject, type ValidateFunction } from 'ajv/dist/2020.js';
import { bracketPath, parsePath } from '../json/path';
import { compactJson } from '../json/print';
import { asObject, getOwn, omit, roundBigIntegers, type Json, type JsonObject } from '../json/value';
import { MAX_SCHEMA_NODES } from '../limits';
import { code } from '../words';
import { moderniseNode } from './modernise';
import { toRegExp } from './pattern';
import { mapSchema, unsetKeywords } from './walk';

/** The ways in which a value breaks a schema, or why the schema could not be used. */
export interface Validation {
  violations: string[];
  unusable?: string;
}

export type Validate = (schema: Json, value: Json) => Validation;

export type CompilePattern = (pattern: string) => { test(text: string): boolean };

const MAX_VIOLATIONS = 20;
const MAX_CACHED_SCHEMAS = 500;
const STEP_KEYWORD = 'x-step';

/** Other formats, such as `url`, have no agreed meaning, so no value can be said to break them. */
const STANDARD_FORMATS: FormatName[] = [
  'date',
  'time',
  'date-time',
  'duration',
  'uri',
  'uri-reference',
  'uri-template',
  'hostname',
  'ipv4',
  'ipv6',
  'regex',
  'uuid',
  'json-pointer',
  'relative-json-pointer',
];

/** Decimal fractions are not exact in binary, and the error of a division grows with its quotient. */
function isMultiple(step: number, value: number): boolean {
  if (Number.isInteger(step) && Number.isInteger(value)) return value % step === 0;
  const quotient = value / step;
  return Math.abs(quotient - Math.round(quotient)) <= Math.max(1e-9, 2 * Number.EPSILON * Math.abs(quotient));
}

/** Ajv passes over a property with this name, but matches it as a pattern. */
function prototypeKeyAsPattern({ properties, patternProperties }: JsonObject): JsonObject {
  const schema = getOwn(asObject(properties), '__proto__');
  return schema === undefined ? {} : { patternProperties: { ...asObject(patternProperties), '^__proto__$': schema } };
}

function describe({ instancePath, message = 'is not valid', params }: ErrorObject): string {
  const place = instancePath ? code(bracketPath(parsePath(instancePath.replaceAll('/', '.')))) : 'The arguments';
  const detail = (params.additionalProperty ?? params.allowedValues ?? params.allowedValue) as Json | undefined;
  return `${place} ${message}${detail === undefined ? '' : `: ${code(typeof detail === 'string' ? detail : compactJson(detail))}`}.`;
}

/** Ajv without coercion or defaults. It compiles to code, so in a browser it must run in a worker. */
export function createValidator(compilePattern: CompilePattern = toRegExp): Validate {
  // Ajv shares compiled patterns by their `toString()`.
  const regExp = Object.assign(
    (pattern: string) => {
      const compiled = compilePattern(pattern);
      return { test: (text: string) => compiled.test(text), toString: () => pattern };
    },
    { code: 'pattern' },
  );
  const ajv = new Ajv2020({
    allErrors: true,
    strict: false,
    logger: false,
    ownProperties: true,
    validateSchema: false,
    meta: false,
    inlineRefs: false,
    code: { regExp },
  });
  addFormats(ajv, STANDARD_FORMATS);
  // The library's own check wants a dot in the host, which `root@localhost` shows is not required.
  ajv.addFormat('email', /^[^\s@]+@[^\s@]+$/);
  ajv.removeKeyword('multipleOf').addKeyword({
    keyword: 'multipleOf',
    type: 'number',
    schemaType: 'number',
    errors: false,
    validate: isMultiple,
    error: { message: ({ schema }) => `must be multiple of ${String(schema)}` },
  });

  // References can make the work exponential in the schema's size, so each one followed is counted.
  let steps = 0;
  ajv.addKeyword({
    keyword: STEP_KEYWORD,
    validate: () => {
      if (--steps < 0) throw new Error('its references expand too far');
      return true;
    },
  });

  const compiled = new Map<string, ValidateFunction>();
  function compile(schema: Json): ValidateFunction {
    const key = compactJson(schema);
    if (compiled.size > MAX_CACHED_SCHEMAS) compiled.clear();
    let validate = compiled.get(key);
    if (!validate) {
      const prepared = mapSchema(roundBigIntegers(schema), (node) => ({
        ...omit(moderniseNode(node), ['$schema', '$id', 'id', '$async', ...unsetKeywords(node)]),
        ...prototypeKeyAsPattern(node),
        ...(node.$ref !== undefined && { [STEP_KEYWORD]: true }),
      }));
      validate = ajv.compile(prepared as object);
      compiled.set(key, validate);
    }
    return validate;
  }

  return (schema, value) => {
    try {
      const validate = compile(schema);
      steps = MAX_SCHEMA_NODES + 4 * compactJson(value).length;
      const errors = validate(roundBigIntegers(value)) ? [] : (validate.errors ?? []);
      return { violations: [...new Set(errors.slice(0, MAX_VIOLATIONS).map(describe))] };
    } catch (error) {
      return { violations: [], unusable: `The schema could not be used: ${(error as Error).message}.` };
    }
  };
}
