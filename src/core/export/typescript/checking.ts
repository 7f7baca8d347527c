import { asText } from '../../json/value';
import { toRegExp } from '../../schema/pattern';
import { quoted } from '../literal';
import { when, type Program } from '../program';

// The part of a TypeScript program that does what `checkValue` does in Run, in the same words.

/** Patterns that were written for another language, each with the expression that Run reads it as. */
function foreignPatterns({ nodes }: Program): string[] {
  const patterns = new Set(nodes.map(({ pattern }) => asText(pattern)).filter(Boolean));
  return [...patterns].flatMap((pattern) => {
    try {
      const { source, flags } = toRegExp(pattern);
      const isPlain = flags === 'u' && source.replaceAll('\\/', '/') === pattern.replaceAll('\\/', '/');
      return isPlain ? [] : `  [${quoted(pattern)}, new RegExp(${quoted(source)}, '${flags}')],\n`;
    } catch {
      // It is no regular expression at all. Ajv will say so.
      return [];
    }
  });
}

function validator(program: Program): string {
  const patterns = foreignPatterns(program).join('');
  const lookUp = `// These patterns are not JavaScript as they are written.
const patterns = new Map([
${patterns}]);
const regExp = Object.assign((text: string) => patterns.get(text) ?? new RegExp(text, 'u'), { code: 'pattern' });
`;
  return `${when(patterns, lookUp)}const ajv = new Ajv2020({
  allErrors: true,
  formats: fullFormats,
  strict: false,
  logger: false,
  validateSchema: false,
  ownProperties: true,
  multipleOfPrecision: 9,${when(patterns, '\n  code: { regExp },')}
});

/** Throws if the value breaks the schema, in sentences that a model can act on. */
function validate(value: unknown, schema: Schema): void {
  if (ajv.validate(schema, value)) return;
  const sentences = (ajv.errors ?? []).slice(0, 20).map(({ instancePath, message, params }) => {
    const place = instancePath.replace(/\\/(\\d+)(?=\\/|$)/g, '[$1]').replaceAll('/', '.').replace(/^\\./, '');
    const detail = params.additionalProperty ?? params.allowedValues ?? params.allowedValue;
    const ending = detail === undefined ? '' : \`: '\${asText(detail)}'\`;
    return \`\${place ? \`'\${place}'\` : 'The arguments'} \${message}\${ending}.\`;
  });
  throw new BadCall([...new Set(sentences)].join(' '));
}`;
}

const NULL_DROPPING = `/** These schemas, and all that apply to the same value through a reference or a union. */
function related(schemas: (Schema | undefined)[], root: Schema): Schema[] {
  const found = new Set(schemas.filter((schema) => typeof schema === 'object'));
  for (const { $ref, allOf = [], anyOf = [], oneOf = [] } of found) {
    const steps: string[] | undefined = $ref && decodeURIComponent($ref).split('/').slice(1);
    const target = steps?.reduce((node, step) => node?.[step.replaceAll('~1', '/').replaceAll('~0', '~')], root);
    for (const next of [target, ...allOf, ...anyOf, ...oneOf]) if (next) found.add(next);
  }
  return [...found];
}

/** The branches of a union that an object belongs to, judged by its tags and then by its keys. */
function branchesFor(value: object, schemas: Schema[]): Schema[] {
  const fitsTag = (member: unknown, { const: only, enum: allowed = only === undefined ? [member] : [only] }: Schema) =>
    member === null || allowed.some((one: unknown) => isDeepStrictEqual(one, member));
  const possible = schemas.filter(
    ({ properties, required = [] }) =>
      properties &&
      required.every((key: string) => Object.hasOwn(value, key)) &&
      Object.entries(value).every(([key, member]) => fitsTag(member, properties[key] ?? {})),
  );
  const keys = Object.keys(value).sort();
  const exact = possible.filter(({ properties }) => isDeepStrictEqual(Object.keys(properties).sort(), keys));
  return [exact, possible].find((list) => list.length > 0) ?? schemas;
}

/** Strict mode sends null for an optional key that was left out. Removing it lets a handler's default apply. */
function withoutPlaceholders(value: unknown, schemas: (Schema | undefined)[], root: Schema): unknown {
  if (typeof value !== 'object' || value === null) return value;
  const all = related(schemas, root);
  if (Array.isArray(value)) {
    const schemasAt = (index: number) => all.map((list) => list.prefixItems?.[index] ?? list.items);
    return value.map((item, index) => withoutPlaceholders(item, schemasAt(index), root));
  }
  const branches = branchesFor(value, all);
  const kept = Object.entries(value).flatMap(([key, member]) => {
    const owners = branches.filter(({ properties = {} }) => Object.hasOwn(properties, key));
    const isOptional = owners.some(({ required }) => !required?.includes(key));
    if (member === null && isOptional && !owners.some(({ takesNull }) => takesNull?.includes(key))) return [];
    return [[key, withoutPlaceholders(member, owners.map(({ properties }) => properties[key]), root)]];
  });
  return Object.fromEntries(kept);
}

`;

export const checking = (program: Program): string => `${validator(program)}

${when(program.dropsNulls, NULL_DROPPING)}/** The value as a handler should get it. Strict mode cannot send every constraint, so both schemas apply. */
function checked(value: unknown, { sent, written }: Schemas): unknown {
  validate(value, sent);
  if (!written) return value;${when(program.dropsNulls, '\n  value = withoutPlaceholders(value, [written], written);')}
  validate(value, written);
  return value;
}`;
