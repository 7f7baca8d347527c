import { startsWith, valueAt, type Path } from '../../json/path';
import { asObject, asText, type Json } from '../../json/value';
import type { CauseId } from '../../model/cause';
import { isError, type PlacedProblem } from '../../model/problem';

/** What a server said about the request that is being checked. */
export interface Proof {
  cause: CauseId;
  message: string;
  /** The tool or turn that it points at, if it does. */
  within?: Path;
  /** The rules that it was found to be about, before the request was changed. */
  rules?: ReadonlySet<string>;
}

/** These cover many fields, so the server must also have named the one in question. */
const BROAD: readonly CauseId[] = ['field-refused', 'request-shape-wrong', 'schema-keyword-refused', 'schema-invalid'];

const INSTRUCTIONS = /system|developer/i;

/** A complaint about the order of roles is about the instructions or about the turns, and not about both. */
function fitsRole(message: string, turn: Json | undefined): boolean {
  const isInstructions = INSTRUCTIONS.test(asText(asObject(turn).role));
  return isInstructions ? INSTRUCTIONS.test(message) : !INSTRUCTIONS.test(message) || /user|assistant/i.test(message);
}

function fits({ cause, within, message, rules }: Proof, problem: PlacedProblem, body: Json): boolean {
  const { id, path } = problem;
  if (problem.cause !== cause || rules?.has(id) === false) return false;
  if (within && !startsWith(path, within) && !startsWith(within, path)) return false;
  if (cause === 'role-order' && !within) return fitsRole(message, valueAt(body, path.slice(0, 2)));
  return !BROAD.includes(cause) || message.includes(path.findLast((step) => typeof step === 'string') ?? '');
}

/**
 * The problems that the server's error is about. One that names no place proves only that one rule was broken.
 * So it settles nothing if several fit, or if a known error accounts for it already.
 */
export function provenBy(proof: Proof, problems: readonly PlacedProblem[], body: Json): PlacedProblem[] {
  const fitting = problems.filter((problem) => fits(proof, problem, body));
  const isClear = new Set(fitting.map(({ id }) => id)).size === 1 && !fitting.some(isError);
  return (proof.within ?? proof.rules ?? isClear) ? fitting : [];
}
