import { structuredPatch } from 'diff';

export interface DiffLine {
  kind: 'same' | 'added' | 'removed' | 'gap';
  text: string;
}

const CONTEXT_LINES = 3;
/** The time that a diff takes grows with the square of this. */
const MAX_CHANGED_LINES = 600;
const KINDS: Partial<Record<string, DiffLine['kind']>> = { '+': 'added', '-': 'removed' };
const GAP: DiffLine = { kind: 'gap', text: '…' };

/** The lines that a correction changes, with a few around them. Too many changes give nothing. */
export function correctionDiff(before: string, after: string): DiffLine[] | undefined {
  const patch = structuredPatch('', '', `${before}\n`, `${after}\n`, '', '', {
    context: CONTEXT_LINES,
    maxEditLength: MAX_CHANGED_LINES,
  });
  return patch?.hunks.flatMap(({ oldStart, lines }) => [
    ...(oldStart > 1 ? [GAP] : []),
    ...lines.map((line) => ({ kind: KINDS[line.charAt(0)] ?? 'same', text: line.slice(1) })),
  ]);
}
