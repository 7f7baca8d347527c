import { count } from '../../core/words';
import { toneOf, type Row } from './row';

/** A row, by its index, or a stretch of rows that is folded into one line. */
export interface Line {
  row: number;
  /** What the stretch holds, in words. */
  fold?: string;
}

export interface Filter {
  /** The rows that a search found. */
  matches?: readonly number[];
  problemsOnly: boolean;
  /** The first rows of the stretches that the user has opened. */
  unfolded: ReadonlySet<number>;
}

const MIN_ROWS_TO_FOLD = 30;
const CONTEXT_ROWS = 2;
const MIN_FOLDED = { quiet: 6, repeat: 4 };

type Stretch = keyof typeof MIN_FOLDED | undefined;

/** Which rows could be folded. With no problem to lead to, a conversation is shown whole. */
function stretchesOf(rows: readonly Row[]): Stretch[] {
  const tones = rows.map(toneOf);
  const foldsQuiet = rows.length >= MIN_ROWS_TO_FOLD && tones.some(Boolean);
  return rows.map(({ isRepeat }, index) => {
    if (isRepeat && tones[index] !== 'error') return 'repeat';
    const isInside = index >= CONTEXT_ROWS && index < rows.length - 2 * CONTEXT_ROWS;
    if (!foldsQuiet || !isInside) return undefined;
    return tones.slice(index - CONTEXT_ROWS, index + CONTEXT_ROWS + 1).some(Boolean) ? undefined : 'quiet';
  });
}

function foldText(rows: readonly Row[], stretch: Stretch): string {
  if (stretch === 'repeat') return `The same call and result, ${count(Math.ceil(rows.length / 2), 'more time')}`;
  return `${count(new Set(rows.map(({ turn }) => turn)).size, 'turn')} with nothing wrong`;
}

export function linesOf(rows: readonly Row[], { matches, problemsOnly, unfolded }: Filter): Line[] {
  if (matches ?? problemsOnly) {
    const isWanted = (index: number): boolean => !problemsOnly || (!!rows[index] && !!toneOf(rows[index]));
    return (matches ?? [...rows.keys()]).filter(isWanted).map((row) => ({ row }));
  }
  const stretches = stretchesOf(rows);
  const lines: Line[] = [];
  let start = 0;
  while (start < rows.length) {
    const stretch = stretches[start];
    let end = start + 1;
    while (end < rows.length && stretches[end] === stretch) end++;
    if (stretch && end - start >= MIN_FOLDED[stretch] && !unfolded.has(start))
      lines.push({ row: start, fold: foldText(rows.slice(start, end), stretch) });
    else for (let row = start; row < end; row++) lines.push({ row });
    start = end;
  }
  return lines;
}
