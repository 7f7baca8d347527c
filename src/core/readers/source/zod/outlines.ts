import { asObject, asString, isObject, members, type Json, type JsonObject } from '../../../json/value';
import type { Span } from '../../../model/problem';
import type { Outline } from '../../../text/outline';
import { outlineAt } from '../definition';
import type { Syntax } from '../syntax';
import type { Call } from './built-ins';
import { Fields, Schema, type Value } from './values';

type Children = [string | number, Outline][];

/** The keywords that a method may write. Which one it does depends on the schema's type. */
const KEYWORDS = new Map(
  Object.entries({
    describe: 'description',
    default: 'default',
    regex: 'pattern',
    min: 'minimum minLength minItems',
    max: 'maximum maxLength maxItems',
    gte: 'minimum',
    lte: 'maximum',
    gt: 'exclusiveMinimum',
    positive: 'exclusiveMinimum',
    lt: 'exclusiveMaximum',
    multipleOf: 'multipleOf',
    enum: 'enum',
  }),
);

/** The last link of a chain: `min(1)` in `z.string().min(1)`. */
export const spanOfMethod = (call: Syntax): Span => ({
  start: (call.children[0]?.children.at(-1) ?? call).start,
  end: call.end,
});

const childrenOf = (outline?: Outline): Children => [...(outline?.children ?? [])];

/** The places of an object's members, down to the keywords of the schemas among them. */
export function outlineOfFields(fields: Fields): Outline {
  const children = [...fields].map(([key, field]): Children[number] => {
    const value = field.value();
    const inner = value instanceof Fields ? outlineOfFields(value) : undefined;
    return [key, { ...field.outline, children: (value instanceof Schema ? value.outline : inner)?.children }];
  });
  return outlineAt(fields.node, children);
}

function addedBy({ name, node }: Call, args: Value[], receiver?: Schema): Children {
  const [first] = args;
  const schemas = [receiver, ...args.flat()].filter((arg) => arg instanceof Schema).map(({ outline }) => outline);
  const list = outlineAt(node, schemas.entries());
  if (/object$|extend$|^merge$/i.test(name)) {
    const own = first instanceof Fields ? outlineOfFields(first) : schemas.at(-1)?.children?.get('properties');
    const inherited = receiver?.outline.children?.get('properties');
    return [['properties', outlineAt(own ?? node, [...childrenOf(inherited), ...childrenOf(own)])]];
  }
  const inner = schemas.at(-1) ?? list;
  if (name === 'array') return [['items', inner]];
  if (/record$|^catchall$/i.test(name)) return [['additionalProperties', inner]];
  if (name === 'tuple') return [['prefixItems', list]];
  if (/union$|^x?or$|^null(?:able|ish)$/i.test(name)) return ['anyOf', 'oneOf'].map((keyword) => [keyword, list]);
  if (name === 'optional') return childrenOf(inner);
  return (KEYWORDS.get(name)?.split(' ') ?? []).map((keyword) => [keyword, outlineAt(spanOfMethod(node))]);
}

/** The places of the keywords that a call's schema may have. `fitOutline` later keeps those that it does have. */
export const outlineOfCall = (call: Call, args: Value[], receiver?: Schema): Outline =>
  outlineAt(call.node, [...childrenOf(receiver?.outline), ...addedBy(call, args, receiver)]);

/** Keeps the places that `schema` has. A definition that Zod moved to `$defs` gets the places of its first use. */
export function fitOutline(outline: Outline, schema: JsonObject): Outline {
  const definitions = new Map<string, Outline>();
  const fit = (place: Outline, value: Json): Outline => {
    const name = asString(asObject(value).$ref)?.split('/')[2];
    if (name && !definitions.has(name)) definitions.set(name, place);
    const parts = Array.isArray(value) ? [...value.entries()] : members(asObject(value));
    const children = parts.flatMap(([step, part]): Children => {
      const child = place.children?.get(step);
      return child ? [[step, fit(child, part)]] : [];
    });
    return { ...place, children: new Map(children) };
  };
  const fitted = fit(outline, schema);
  if (!isObject(schema.$defs)) return fitted;
  const moved: Children = [];
  for (const [name, place] of definitions) moved.push([name, fit(place, schema.$defs[name] ?? null)]);
  return { ...fitted, children: new Map([...childrenOf(fitted), ['$defs', outlineAt(outline, moved)]]) };
}
