import { toolTokens } from '../../core/check/tokens';
import type { Paste } from './paste';
import type { Row } from './row';

/** How much one tool was used in a run. Tokens are estimates. */
export interface ToolUse {
  name: string;
  /** What its definition adds to every request. Absent if the paste does not declare it. */
  definition?: number;
  calls: number;
  failed: number;
  /** The tokens of its calls and results. */
  traffic: number;
}

const MAX_TOOLS = 500;

/** The tools that take the most tokens come first. */
export function toolUse(paste: Paste, item: number, rows: readonly Row[]): ToolUse[] {
  const run = paste.subjectOf(item)?.run;
  if (!run) return [];
  const format = paste.examined.items[item]?.format;
  const uses = new Map<string, ToolUse>();
  function useOf(name: string): ToolUse {
    const use = uses.get(name) ?? { name, calls: 0, failed: 0, traffic: 0 };
    uses.set(name, use);
    return use;
  }
  for (const tool of run.tools.flatMap((each) => (each.kind === 'native' && each.members) || each))
    useOf(tool.name).definition = toolTokens(tool, format);
  for (const { part, outcome } of run.calls) {
    useOf(part.name).calls++;
    if (outcome === 'failed') useOf(part.name).failed++;
  }
  for (const { tool, tokens = 0 } of rows) if (tool !== undefined) useOf(tool).traffic += tokens;
  const cost = ({ definition = 0, traffic }: ToolUse): number => definition + traffic;
  return [...uses.values()].sort((a, b) => cost(b) - cost(a)).slice(0, MAX_TOOLS);
}
