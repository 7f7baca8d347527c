import type { Comparison, Difference } from './comparison';
import { findDifferences } from './differences';
import type { Compared } from './settings';
import { markWords } from './words';

/** Compares two requests, or histories, by meaning. */
export function compare(before: Compared, after: Compared): Comparison {
  const { continues } = after.conversation;
  const found = findDifferences(before, after, continues !== undefined && continues !== before.conversation.continues);
  const differences = found.differences.map(({ texts, ...difference }): Difference => ({
    ...difference,
    words: texts ? markWords(...texts) : [],
  }));
  return {
    ...found,
    differences,
    cacheBreak: found.cacheBreak && differences[found.differences.indexOf(found.cacheBreak)],
  };
}
