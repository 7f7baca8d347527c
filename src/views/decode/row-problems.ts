import type { ItemProblem } from '../../core/decode/items';
import { startsWith } from '../../core/json/path';
import type { Verdict } from './heading';
import type { Row } from './row';

const LABELS = { error: 'Error', warning: 'Warning', info: 'Note' };

/** A turn can hold several calls, so the path says which one is meant, and its tool says which in the other turns. */
function rowsAbout({ turns = [], path, item }: ItemProblem, byTurn: readonly Row[][]): Row[] {
  const inTurns = turns.map((turn) => byTurn[turn] ?? []);
  const named = path && inTurns.flat().find((row) => row.item === item && startsWith(path, row.at));
  return inTurns.flatMap((rows) => {
    if (named && rows.includes(named)) return named;
    return rows.find(({ tool }) => tool !== undefined && tool === named?.tool) ?? rows.at(-1) ?? [];
  });
}

/** A problem with no words of its own only colours what the row already says. */
function addBadge(badges: Verdict[], { severity: tone, label }: ItemProblem): void {
  const same = label ? badges.find(({ text }) => text === label) : badges[0];
  if (same?.tone === 'info') same.tone = tone;
  else if (!same || (!label && tone === 'error' && !badges.some((badge) => badge.tone === tone)))
    badges.push({ tone, text: label || LABELS[tone] });
}

/** Puts each problem's few words beside its rows. `problems` come worst first. */
export function markProblems(byTurn: readonly Row[][], problems: readonly ItemProblem[]): void {
  for (const problem of problems) for (const { badges } of rowsAbout(problem, byTurn)) addBadge(badges, problem);
}
