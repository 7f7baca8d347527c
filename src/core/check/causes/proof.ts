import { startsWith, type Path } from '../../json/path';
import type { CauseId } from '../../model/cause';

/** What a server said about the request that is being checked. */
export interface Proof {
  cause: CauseId;
  message: string;
  /** The tool or turn that it points at, if it does. */
  within?: Path;
}

/** These cover many fields, so the server must also have named the one in question. */
const BROAD: readonly CauseId[] = ['field-refused', 'request-shape-wrong', 'schema-keyword-refused', 'schema-invalid'];

/** Whether the server's error is about this very problem. */
export function proves(proof: Proof | undefined, cause: CauseId, path: Path): boolean {
  if (proof?.cause !== cause) return false;
  const { within = [], message } = proof;
  const key = path.findLast((step) => typeof step === 'string') ?? '';
  const isSamePlace = startsWith(path, within) || startsWith(within, path);
  return isSamePlace && (!BROAD.includes(cause) || message.includes(key));
}
