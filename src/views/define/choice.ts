import type { Span } from '../../core/model/problem';

/** Finds a tool again after an edit, which may have moved it or renamed it. */
export interface Choice {
  name: string;
  index: number;
  /** Where the caret has moved to since. The tool there takes the place of the one that is named. */
  caret?: number;
}

export function findChosen(
  tools: readonly { name: string; span: Span }[],
  { name, index, caret = -1 }: Choice,
): number | undefined {
  return [
    tools.findIndex(({ span }) => span.start <= caret && caret <= span.end),
    tools[index]?.name === name ? index : -1,
    tools.findIndex((tool) => tool.name === name),
  ].find((found) => found >= 0);
}
