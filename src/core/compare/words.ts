import { diffWordsWithSpace } from 'diff';
import type { Words } from './comparison';

/** Marking words takes time with the square of this. Texts that differ more are shown as one removed, one added. */
const MAX_EDITS = 400;

function kindOf({ added, removed }: { added: boolean; removed: boolean }): Words['kind'] {
  if (added) return 'added';
  return removed ? 'removed' : 'same';
}

export function markWords(before: string, after: string): Words[] {
  const changes = diffWordsWithSpace(before, after, { maxEditLength: MAX_EDITS }) ?? [
    { value: before, added: false, removed: true },
    { value: after, added: true, removed: false },
  ];
  return changes.filter(({ value }) => value !== '').map((change) => ({ kind: kindOf(change), text: change.value }));
}
