import {
  asArray,
  asObject,
  getOwn,
  isSameJson,
  members,
  omit,
  pick,
  setOwn,
  type Json,
  type JsonObject,
} from '../json/value';
import { isConstraint } from './keywords';
import { typesOf } from './walk';

type Combine = (a: Json, b: Json) => Json | undefined;

const both: Combine = (a, b) => ({ allOf: [a, b] });
const nonEmpty = (list: Json[]): Json | undefined => (list.length > 0 ? list : undefined);

const commonTypes: Combine = (a, b) => {
  const [left, right] = [typesOf({ type: a }), typesOf({ type: b })];
  const allows = (types: string[], type: string): boolean =>
    types.includes(type) || (type === 'integer' && types.includes('number'));
  const common = [...new Set([...left, ...right])].filter((type) => allows(left, type) && allows(right, type));
  return common.length === 1 ? common[0] : nonEmpty(common);
};

function mergeMembers(a: JsonObject, b: JsonObject, combinerFor: (key: string) => Combine): JsonObject | undefined {
  const merged = { ...a };
  for (const [key, value] of members(b)) {
    const own = getOwn(a, key);
    const combined = own === undefined || isSameJson(own, value) ? value : combinerFor(key)(own, value);
    if (combined === undefined) return undefined;
    setOwn(merged, key, combined);
  }
  return merged;
}

const COMBINERS = new Map<string, Combine>([
  ['type', commonTypes],
  ['items', both],
  ['properties', (a, b) => mergeMembers(asObject(a), asObject(b), () => both)],
  ['required', (a, b) => [...new Set([...asArray(a), ...asArray(b)])]],
  ['enum', (a, b) => nonEmpty(asArray(a).filter((x) => asArray(b).some((y) => isSameJson(x, y))))],
  ['allOf', (a, b) => [...asArray(a), ...asArray(b)]],
]);

function combinerFor(keyword: string): Combine {
  if (!isConstraint(keyword)) return (outer) => outer;
  if (/^(?:min|exclusiveMin)/.test(keyword)) return (a, b) => Math.max(Number(a), Number(b));
  if (/^(?:max|exclusiveMax)/.test(keyword)) return (a, b) => Math.min(Number(a), Number(b));
  return COMBINERS.get(keyword) ?? (() => undefined);
}

/** `additionalProperties` sees only its own schema's keys, so a merge would let the other's through. */
const shutsOut = (a: JsonObject, b: JsonObject): boolean =>
  (a.additionalProperties ?? true) !== true &&
  Object.keys(asObject(b.properties)).some((key) => !Object.hasOwn(asObject(a.properties), key));

/** Keywords that only rule values out and have no joint spelling. Those in one group mean something only together. */
const CHECKS = [
  ['pattern'],
  ['format'],
  ['multipleOf'],
  ['not'],
  ['dependentRequired'],
  ['if', 'then', 'else'],
  ['contains', 'minContains', 'maxContains'],
];

/** One schema that accepts just what both do, if there is one. `a`'s annotations win, and a second check stays under `allOf`. */
export function mergeSchemas(a: JsonObject, b: JsonObject): JsonObject | undefined {
  if (shutsOut(a, b) || shutsOut(b, a)) return undefined;
  const clashing = CHECKS.filter(
    (group) =>
      [a, b].every((node) => group.some((keyword) => keyword in node)) && !isSameJson(pick(a, group), pick(b, group)),
  ).flat();
  const apart = clashing.length > 0 ? { ...omit(b, clashing), allOf: [pick(b, clashing), ...asArray(b.allOf)] } : b;
  return mergeMembers(a, apart, combinerFor);
}
