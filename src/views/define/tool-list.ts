import type { Format } from '../../core/model/tool';
import type { Definition, ToolInLane } from './describe';

export interface ToolRow {
  /** Its place among the definition's tools. */
  index: number;
  name: string;
  lanes: Record<Format, ToolInLane | undefined>;
  tokens: number;
  deadTokens: number;
}

export interface ToolList {
  rows: ToolRow[];
  /** The lane in which the tools cost most. The rows' tokens are counted there. */
  costliest?: Format;
  /** The tokens of all the tools, in the lanes where they are fewest and most. */
  least: number;
  most: number;
}

export type Order = { by: 'source' | 'name' | 'tokens'; lane?: undefined } | { by: 'verdict'; lane: Format };

const WORST_FIRST: ToolInLane['verdict'][] = ['error', 'unread', 'warning', 'absent', 'fine'];

export function toolList(definition: Definition | undefined): ToolList {
  const { tools = [], reports = {} } = definition ?? {};
  const lanes = Object.entries(reports);
  const totals = lanes
    .map(([id, report]) => ({ id, total: report.tools.reduce((sum, { tokens }) => sum + tokens, 0) }))
    .sort((a, b) => b.total - a.total);
  const costliest = totals[0]?.id;
  const rows = tools.map(({ name }, index): ToolRow => {
    const inLanes = Object.fromEntries(lanes.map(([id, report]) => [id, report.tools[index]]));
    const { tokens = 0, deadTokens = 0 } = inLanes[costliest ?? ''] ?? {};
    return { index, name, lanes: inLanes, tokens, deadTokens };
  });
  return { rows, costliest, least: totals.at(-1)?.total ?? 0, most: totals[0]?.total ?? 0 };
}

function rank({ lanes }: ToolRow, lane: Format): number {
  const { verdict = 'absent', isNotStrict = false } = lanes[lane] ?? {};
  return 2 * WORST_FIRST.indexOf(verdict) - Number(isNotStrict);
}

function compare(a: ToolRow, b: ToolRow, order: Order): number {
  switch (order.by) {
    case 'source':
      return a.index - b.index;
    case 'name':
      return a.name.localeCompare(b.name);
    case 'tokens':
      return b.tokens - a.tokens;
    case 'verdict':
      return rank(a, order.lane) - rank(b, order.lane);
  }
}

/** The rows whose name has every word of `filter`, in order. */
export function arrange(rows: readonly ToolRow[], filter: string, order: Order): ToolRow[] {
  const words = filter.toLowerCase().split(/\s+/);
  return rows
    .filter(({ name }) => words.every((word) => name.toLowerCase().includes(word)))
    .sort((a, b) => compare(a, b, order));
}
