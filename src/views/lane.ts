import type { Path, PathLink } from '../core/json/path';
import type { Change, Severity } from '../core/model/problem';

export type Tone = Severity | 'changed' | 'focus' | 'signal';

export interface Mark {
  path: Path;
  tone: Tone;
}

/** What one lane shows. It is plain data, so that a worker can make it. */
export interface LaneContent {
  /** As `printJson` lays it out. */
  json: string;
  /** Where the request goes, if this is one. */
  path?: string;
  marks: Mark[];
  changes: Change[];
  /** From places that all lanes share to places in `json`. */
  links: PathLink[];
}

export const marksFor = (
  changes: readonly Change[],
  problems: readonly { path: Path; severity: Severity }[] = [],
): Mark[] => [
  ...changes.filter(({ kind }) => kind !== 'lost').map(({ path }): Mark => ({ path, tone: 'changed' })),
  ...problems.map(({ path, severity }) => ({ path, tone: severity })),
];
