import type { Comparison, FoundDifference } from './comparison';
import { compareSettings, type Compared } from './settings';
import { compareTools } from './tools';
import { acrossFormats, comparePrompts, compareTurns, splitPrompt } from './turns';

export interface FoundDifferences extends Omit<Comparison, 'differences' | 'cacheBreak'> {
  differences: FoundDifference[];
  cacheBreak?: FoundDifference;
}

/** A cache belongs to one model, and holds the tools, the system prompt and the turns, in that order. */
const breaksCache = ({ area, subject }: FoundDifference): boolean => area !== 'settings' || subject === 'model';

/** `isNext` says that the provider holds the earlier turns, so that the second request sends only new ones. */
export function findDifferences(before: Compared, after: Compared, isNext: boolean): FoundDifferences {
  const regroup = before.format === after.format ? undefined : acrossFormats;
  const split = ({ conversation: { turns } }: Compared): ReturnType<typeof splitPrompt> =>
    splitPrompt(regroup?.(turns) ?? turns);
  const [old, fresh] = [split(before), split(after)];
  const earlier = isNext ? [] : old.rest;
  const { shared, difference } = compareTurns(earlier, fresh.rest);
  const differences = [
    ...compareSettings(before, after),
    ...compareTools(before.conversation.tools, after.conversation.tools),
    ...comparePrompts(old.prompt, fresh.prompt),
    ...(difference ? [difference] : []),
  ];
  return {
    differences,
    sharedTurns: shared,
    removedTurns: earlier.length - shared,
    addedTurns: fresh.rest.length - shared,
    cacheBreak: differences.find(breaksCache),
  };
}
