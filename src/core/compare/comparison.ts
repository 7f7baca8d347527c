import type { Path } from '../json/path';

/** A stretch of text that both requests have, or only one of them. */
export interface Words {
  kind: 'same' | 'removed' | 'added';
  text: string;
}

/** One way in which the second of two requests differs from the first. */
export interface Difference {
  area: 'settings' | 'tools' | 'system' | 'turns';
  kind: 'added' | 'removed' | 'changed' | 'moved';
  /** The setting, the tool or the turn, as a heading. */
  subject: string;
  /** A whole sentence, with names between backticks. */
  message: string;
  /** The two values as one text, with the changed words marked. Empty where the message says it all. */
  words: Words[];
  /** Where it stands in each request. */
  before?: Path;
  after?: Path;
}

export interface Comparison {
  /** Settings, tools, the system prompt, and then the first turn that differs. */
  differences: Difference[];
  /** How many turns, after the system prompt, both requests begin with. */
  sharedTurns: number;
  /** How many turns each request has after those. */
  removedTurns: number;
  addedTurns: number;
  /** The first of `differences` that a cached prefix does not survive. None if the second request only adds turns. */
  cacheBreak?: Difference;
}

/** A difference before its words are marked, which costs far more than finding it. */
export interface FoundDifference extends Omit<Difference, 'words'> {
  texts?: [before: string, after: string];
}

export function kindOfDifference(before: unknown, after: unknown): 'added' | 'removed' | 'changed' {
  if (before === undefined) return 'added';
  return after === undefined ? 'removed' : 'changed';
}
