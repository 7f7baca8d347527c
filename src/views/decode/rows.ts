import type { CallCheck } from '../../core/check/calls';
import { nextMove } from '../../core/check/next';
import { toolTokens } from '../../core/check/tokens';
import type { ReplyItem, ToolsItem } from '../../core/decode/items';
import type { Run } from '../../core/decode/run/run';
import { pathKey } from '../../core/json/path';
import { isFunctionTool } from '../../core/model/tool';
import { usageText } from './amounts';
import type { Verdict } from './heading';
import type { Paste } from './paste';
import type { Row } from './row';
import { markProblems } from './row-problems';
import type { Subject } from './subject';
import { markRepeats, turnRows } from './turn-rows';

const toolRows = ({ tools, format }: ToolsItem, item: number): Row[] =>
  tools.map((tool) => ({
    label: isFunctionTool(tool) ? 'Tool' : 'Built-in',
    tool: tool.name,
    text: (isFunctionTool(tool) && tool.description) || '',
    style: 'text',
    badges: [],
    tokens: toolTokens(tool, format),
    item,
    at: tool.at,
  }));

function permission({ errors, unchecked }: CallCheck, mayRun: boolean): Verdict {
  if (errors.length > 0 || !mayRun) return { tone: 'error', text: 'Do not run' };
  return unchecked ? { tone: 'warning', text: 'Not checked' } : { tone: 'fine', text: 'Run it' };
}

/** The calls of the last reply have not run yet, so each says whether it may. */
function markAwaited(rows: readonly Row[], { reply, checks }: ReplyItem, item: number): void {
  const mayRun = nextMove(reply).action === 'run';
  const byPlace = new Map(checks.map((check) => [pathKey(check.call.part.at), check]));
  for (const row of rows) {
    const check = row.item === item ? byPlace.get(pathKey(row.at)) : undefined;
    if (check) row.badges = [permission(check, mayRun)];
  }
}

function closingRows({ reply, checks }: ReplyItem, item: number): Row[] {
  const { action, advice } = nextMove(reply);
  const isBroken = action === 'run' && checks.some(({ errors }) => errors.length > 0);
  const next = isBroken ? `${advice} Answer a broken call with an error result.` : advice;
  const rows: Row[] = [{ label: 'Next', text: next, style: 'advice', badges: [], item, at: reply.signalAt }];
  if (reply.usage)
    rows.unshift({ label: 'Usage', text: usageText(reply.usage), style: 'text', badges: [], item, at: [] });
  return rows;
}

/** Each error stands after the last turn that its request sent. */
function addErrors(byTurn: readonly Row[][], { requests }: Run, { examined }: Paste): void {
  for (const { answer = -1, turn } of requests) {
    const item = examined.items[answer];
    if (item?.kind !== 'error') continue;
    const badges: Verdict[] = [{ tone: 'error', text: String(item.error.status ?? 'Failed') }];
    byTurn[turn]?.push({ label: 'Server', text: item.message, style: 'text', badges, item: answer, at: [] });
  }
}

export function rowsOf(paste: Paste, subject: Subject): Row[] {
  const { run } = subject;
  const index = subject.items.at(-1) ?? -1;
  const last = paste.examined.items[index];
  if (!run) return last?.kind === 'tools' ? toolRows(last, index) : [];
  const byTurn = turnRows(run);
  if (last?.kind === 'reply') markAwaited(byTurn.flat(), last, index);
  markProblems(byTurn, paste.problemsOf(subject));
  // With one request, the error's card is right above these rows.
  if (run.requests.length > 1) addErrors(byTurn, run, paste);
  const rows = byTurn.flat();
  markRepeats(rows);
  return last?.kind === 'reply' ? [...rows, ...closingRows(last, index)] : rows;
}
