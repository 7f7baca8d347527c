import type { WireFormat } from '../formats/wire-format';
import { applyEdits } from '../json/edit';
import { pathKey, PathSet } from '../json/path';
import { asObject, type JsonObject } from '../json/value';
import { isError, type Fix, type PlacedProblem } from '../model/problem';
import { addedProblems, losesContent } from './harm';
import { checkRequest, type CheckOptions } from './request';

const MAX_PASSES = 4;
/** How many sets of fixes one pass may try, since each try checks the whole request. */
const MAX_TRIES = 24;

export interface Corrected {
  body: JsonObject;
  /** The labels of the fixes that were made. */
  applied: string[];
  remaining: PlacedProblem[];
}

/** Gives the request with these fixes made, or nothing if that would make it worse. */
type Attempt = (fixes: readonly Fix[]) => Promise<Corrected | undefined>;

export const fixKey = ({ id, path }: Pick<PlacedProblem, 'id' | 'path'>): string => `${id} ${pathKey(path)}`;

const withoutFix = (problem: PlacedProblem): PlacedProblem => ({
  ...problem,
  message: `${problem.message} Its fix was not made, because that could make the request worse.`,
  fix: undefined,
});

const depthOf = ({ edits }: Fix): number => edits[0]?.path.length ?? 0;

/**
 * Fixes that touch the same place cannot be made together, though inserting before a place leaves it alone.
 * The user's choices go first, and then the fixes of larger parts. A later pass finds the others again.
 */
function compatibleFixes(problems: readonly PlacedProblem[]): Fix[] {
  const touched = new PathSet();
  // The problems of one schema or turn each carry a copy of one fix.
  const fixes = [...new Map(problems.flatMap(({ fix }) => (fix ? [[fix.edits, fix]] : []))).values()];
  const kept = new Set<Fix>();
  for (const fix of fixes.toSorted((a, b) => Number(a.certain) - Number(b.certain) || depthOf(a) - depthOf(b))) {
    const paths = fix.edits.filter(({ op }) => op !== 'insert').map(({ path }) => path);
    if (paths.some((path) => touched.overlaps(path))) continue;
    for (const path of paths) touched.add(path);
    kept.add(fix);
  }
  return fixes.filter((fix) => kept.has(fix));
}

/** Makes as many of the fixes as do no harm. A set that does harm is tried again in halves. */
async function makeHarmless(fixes: readonly Fix[], attempt: Attempt): Promise<Corrected | undefined> {
  const waiting = fixes.length > 0 ? [fixes] : [];
  let kept: Fix[] = [];
  let best: Corrected | undefined;
  for (const [tries, group] of waiting.entries()) {
    if (tries === MAX_TRIES) break;
    const outcome = await attempt([...kept, ...group]);
    const half = group.length >> 1;
    if (outcome) {
      kept = [...kept, ...group];
      best = outcome;
    } else if (half > 0) waiting.push(group.slice(0, half), group.slice(half));
  }
  return best;
}

/**
 * The request with every certain fix made, and those others that the user has accepted by their `fixKey`.
 * A fix that would add a problem, or lose a text or a result, is not made.
 */
export async function correctRequest(
  format: WireFormat,
  original: JsonObject,
  options: CheckOptions,
  accepted: readonly string[] = [],
): Promise<Corrected> {
  const found = await checkRequest(format, original, options);
  // The server saw only the original, so its error must not pass to another rule after a fix.
  const proof = options.proof && { ...options.proof, rules: new Set(found.filter(isError).map(({ id }) => id)) };

  async function withFixes({ body, applied }: Corrected, fixes: readonly Fix[]): Promise<Corrected> {
    const edited = asObject(
      applyEdits(
        body,
        fixes.flatMap(({ edits }) => edits),
      ),
    );
    const labels = fixes.map(({ label }) => label);
    return {
      body: edited,
      applied: [...applied, ...labels],
      remaining: await checkRequest(format, edited, { ...options, proof }),
    };
  }

  async function attempt(before: Corrected, fixes: readonly Fix[]): Promise<Corrected | undefined> {
    const first = await withFixes(before, fixes);
    // A fix may uncover a problem that has a certain fix of its own, so the two are judged together.
    const uncovered = new Set(addedProblems(before, first, fixes));
    const followUps = compatibleFixes([...uncovered].filter(({ fix }) => fix?.certain));
    const after = followUps.length > 0 ? await withFixes(first, followUps) : first;
    const known = { ...first, remaining: first.remaining.filter((problem) => !uncovered.has(problem)) };
    const isWorse =
      addedProblems(known, after, followUps).length > 0 ||
      losesContent(format.request.read(before.body), format.request.read(after.body));
    return isWorse ? undefined : after;
  }

  const chosen = new Set(accepted);
  let state: Corrected = { body: original, applied: [], remaining: found };
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const before = state;
    // Paths change as fixes are made, so the user's choices hold for the first pass only.
    const wanted = before.remaining.filter(
      (problem) => problem.fix?.certain || (pass === 0 && chosen.has(fixKey(problem))),
    );
    const after = await makeHarmless(compatibleFixes(wanted), (fixes) => attempt(before, fixes));
    if (!after) break;
    state = after;
  }
  const isLeftOut = (problem: PlacedProblem): boolean =>
    problem.fix?.certain === true || (!!problem.fix && chosen.has(fixKey(problem)));
  return {
    ...state,
    remaining: state.remaining.map((problem) => (isLeftOut(problem) ? withoutFix(problem) : problem)),
  };
}
