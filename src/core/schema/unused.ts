import { pathKey, type Path } from '../json/path';
import { asObject, asString, type Json } from '../json/value';
import { DEFINITION_KEYWORDS } from './keywords';
import { refPath, schemaNodes } from './walk';

const ROOT = pathKey([]);

/** The top-level definition that a place is in, or else the root. */
const ownerOf = (path: Path): string =>
  DEFINITION_KEYWORDS.includes(String(path[0])) ? pathKey(path.slice(0, 2)) : ROOT;

/** The paths of the top-level definitions that the schema never reaches. None, if a reference cannot be followed. */
export function unusedDefinitions(root: Json): Path[] {
  const definitions = DEFINITION_KEYWORDS.flatMap((keyword) =>
    Object.keys(asObject(asObject(root)[keyword])).map((name) => [keyword, name]),
  );
  if (definitions.length === 0) return [];
  const targets = new Map<string, Set<string>>();
  for (const { schema, path } of schemaNodes(root)) {
    const { $ref, $dynamicRef } = asObject(schema);
    const ref = asString($ref ?? $dynamicRef);
    if (ref === undefined) continue;
    const target = refPath(ref);
    if (!target) return [];
    targets.set(ownerOf(path), (targets.get(ownerOf(path)) ?? new Set<string>()).add(ownerOf(target)));
  }
  const reached = new Set([ROOT]);
  for (const owner of reached) for (const target of targets.get(owner) ?? []) reached.add(target);
  return definitions.filter((path) => !reached.has(pathKey(path)));
}
