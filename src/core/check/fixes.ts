import type { WireFormat } from '../formats/wire-format';
import { applyEdits } from '../json/edit';
import { pathKey, PathSet } from '../json/path';
import { asObject, type JsonObject } from '../json/value';
import type { Fix, PlacedProblem } from '../model/problem';
import { checkRequest, type CheckOptions } from './request';

const MAX_FIX_PASSES = 3;

export interface Corrected {
  body: JsonObject;
  /** The labels of the fixes that were made. */
  applied: string[];
  remaining: PlacedProblem[];
}

export const fixKey = ({ id, path }: Pick<PlacedProblem, 'id' | 'path'>): string => `${id} ${pathKey(path)}`;

/** Fixes that touch the same place cannot be made together. Inserting before a place leaves it alone. */
function compatible(fixes: readonly Fix[]): Fix[] {
  const touched = new PathSet();
  return [...new Set(fixes)].filter((fix) => {
    const paths = fix.edits.filter(({ op }) => op !== 'insert').map(({ path }) => path);
    if (paths.some((path) => touched.overlaps(path))) return false;
    for (const path of paths) touched.add(path);
    return true;
  });
}

/** The request with every certain fix made, and those others that the user has accepted by their `fixKey`. */
export async function correctRequest(
  format: WireFormat,
  original: JsonObject,
  options: CheckOptions,
  accepted: readonly string[] = [],
): Promise<Corrected> {
  let body = original;
  const applied: string[] = [];
  for (let pass = 0; ; pass++) {
    const remaining = await checkRequest(format, body, options);
    const fixes = compatible(
      remaining.flatMap((problem) =>
        problem.fix && (problem.fix.certain || (pass === 0 && accepted.includes(fixKey(problem)))) ? [problem.fix] : [],
      ),
    );
    if (fixes.length === 0 || pass === MAX_FIX_PASSES) return { body, applied, remaining };
    body = asObject(
      applyEdits(
        body,
        fixes.flatMap(({ edits }) => edits),
      ),
    );
    for (const { label } of fixes) applied.push(label);
  }
}
