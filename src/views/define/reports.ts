import type { WireFormat } from '../../core/formats/wire-format';
import { pathKey, prefixesOf } from '../../core/json/path';
import type { Format, Tool } from '../../core/model/tool';
import { count } from '../../core/words';
import { weigh } from './dead-weight';
import type { DefineProblem, LaneReport, ToolInLane } from './describe';
import type { WrittenLane } from './written-lane';

export interface CheckedLane extends WrittenLane {
  format: WireFormat;
  /** For each tool, whether "where it can be" left strict off. */
  isNotStrict: boolean[];
}

/** The problems within each tool, and the rest, which are about the request or the text as a whole. */
function byTool(
  tools: readonly Tool[],
  problems: readonly DefineProblem[],
): { own: DefineProblem[][]; shared: DefineProblem[] } {
  const own = new Map(tools.map(({ at }): [string, DefineProblem[]] => [pathKey(at), []]));
  const shared: DefineProblem[] = [];
  for (const problem of problems) {
    const owners = problem.path ? prefixesOf(problem.path).map((prefix) => own.get(pathKey(prefix))) : [];
    (owners.findLast(Boolean) ?? shared).push(problem);
  }
  return { own: tools.map(({ at }) => own.get(pathKey(at)) ?? []), shared };
}

const raisedBy = (format: Format, problems: readonly DefineProblem[], severity: string): number =>
  problems.filter((problem) => problem.severity === severity && problem.refusals.some((each) => each.format === format))
    .length;

const isPartlyUnread = (problems: readonly DefineProblem[]): boolean => problems.some(({ unread }) => unread);

function toolVerdict(format: Format, problems: readonly DefineProblem[]): ToolInLane['verdict'] {
  if (raisedBy(format, problems, 'error') > 0) return 'error';
  if (isPartlyUnread(problems)) return 'unread';
  return raisedBy(format, problems, 'warning') > 0 ? 'warning' : 'fine';
}

function laneVerdict(format: Format, problems: readonly DefineProblem[], isAllRead: boolean): LaneReport['verdict'] {
  const errors = raisedBy(format, problems, 'error');
  const warnings = raisedBy(format, problems, 'warning');
  if (errors > 0) return { tone: 'error', text: count(errors, 'error') };
  if (!isAllRead) return { tone: 'warning', text: 'Partly read' };
  return warnings > 0 ? { tone: 'warning', text: count(warnings, 'warning') } : { tone: 'fine', text: 'Valid' };
}

/** Each lane's verdicts and counts. `shown` is the tool that the lanes show alone, if there is one. */
export function laneReports(
  lanes: readonly CheckedLane[],
  tools: readonly Tool[],
  problems: readonly DefineProblem[],
  shown?: number,
): Record<Format, LaneReport> {
  const { own, shared } = byTool(tools, problems);
  const relevant = shown === undefined ? problems : shared.concat(own[shown] ?? []);

  function report({ format, sent, isNotStrict }: CheckedLane): LaneReport {
    const isLeftOut = (index: number): boolean => tools[index]?.kind === 'native' && !sent[index];
    return {
      verdict:
        shown !== undefined && isLeftOut(shown)
          ? { tone: 'info', text: 'Left out' }
          : laneVerdict(format.id, relevant, !isPartlyUnread(problems)),
      tools: sent.map((tool, index) => ({
        verdict: isLeftOut(index) ? 'absent' : toolVerdict(format.id, own[index] ?? []),
        isNotStrict: isNotStrict[index] === true,
        ...weigh(tool, format),
      })),
    };
  }

  return Object.fromEntries(lanes.map((lane) => [lane.format.id, report(lane)]));
}
