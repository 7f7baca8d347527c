import { asObject, isObject, type JsonObject } from '../json/value';
import { restoreConstraints } from './described';
import { consequencesOf, requiredOf, typesOf } from './walk';

/** `doubted`: the evidence is thin. The rewrite avoids it, and a rule only warns. */
export type Verdict = 'accepted' | 'doubted' | 'refused';

/** What one provider's strict mode takes. The rewrite and the rules both read it. */
export interface StrictSubset {
  /** Whether optional keys must be spelt as required and nullable. */
  requiresEveryKey: boolean;
  /** Whether a description may stand beside `$ref`. */
  annotatesRefs: boolean;
  /** `always`: every schema needs a `type`. `single`: a list of types may not stand beside `enum`. */
  typeBesideEnum: 'always' | 'single';
  supportFor(keyword: string, node: JsonObject): Verdict;
}

/** The string formats that both providers take. */
export const COMMON_FORMATS = ['date-time', 'time', 'date', 'duration', 'email', 'hostname', 'ipv4', 'ipv6', 'uuid'];

/** A pattern without its character classes, where `(?!` and `\b` mean something else. */
export const outsideClasses = (pattern: string): string =>
  pattern.replace(/(\\\w)|\\.|\[(?:\\.|[^\]\\])*\]?/g, (_, escape?: string) => escape ?? '_');

export const LOOKAROUND = /\(\?<?[=!]/;

/** The keys that an object must have, and those that it lists or needs only under a condition. */
const namedKeys = (node: JsonObject): string[] => [
  ...requiredOf(node),
  ...consequencesOf(node).flatMap((then) => [...requiredOf(then), ...Object.keys(asObject(then.properties))]),
];

/** An object whose keys are the caller's to choose. Closing it would change what it means. */
export function isOpenMap(node: JsonObject, isRoot: boolean): boolean {
  if (!typesOf(node).includes('object')) return false;
  if (isObject(node.patternProperties)) return true;
  if (node.additionalProperties !== undefined) return node.additionalProperties !== false;
  const properties = asObject(node.properties);
  if (namedKeys(restoreConstraints(node)).some((key) => !Object.hasOwn(properties, key))) return true;
  return !isRoot && Object.keys(properties).length === 0;
}
