import type { Link, Path } from './path';
import type { Note, Severity } from './problem';

export type Tone = Severity | 'changed' | 'focus' | 'signal';

export interface Mark {
  path: Path;
  tone: Tone;
}

/** What one lane shows. It is plain data, so that a worker can make it. */
export interface LaneContent {
  /** As `printJson` lays it out. */
  json: string;
  marks: Mark[];
  notes: Note[];
  /** From places that all lanes share to places in `json`. */
  links: Link[];
}

export const marksFor = (
  notes: readonly Note[],
  problems: readonly { path: Path; severity: Severity }[] = [],
): Mark[] => [
  ...notes.filter(({ kind }) => kind !== 'lost').map(({ path }): Mark => ({ path, tone: 'changed' })),
  ...problems.map(({ path, severity }) => ({ path, tone: severity })),
];
