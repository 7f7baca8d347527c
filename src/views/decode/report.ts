import { examine, type DecodeOptions } from '../../core/decode/decode';
import type { Span } from '../../core/model/problem';
import { endOfLine, lineFinder } from '../../core/text/excerpt';
import { clip } from '../../core/words';

/** One problem, as a bug report needs it. Names and code in `cause` and `fix` are between backticks. */
export interface ProblemReport {
  cause: string;
  /** The text of the paste that shows the problem, and the number of its first line. */
  lines?: { text: string; first: number };
  fix?: string;
}

/** Its id finds the problem again where masking or cutting the paste has changed its index. */
export interface ProblemName {
  id: string;
  index: number;
}

const MAX_LENGTH = 2000;
const MAX_MARGIN = 120;

/** Whole lines, unless they are long. In a log, one line can be a whole request. */
function linesAt(paste: string, span: Span): ProblemReport['lines'] {
  const lineStart = paste.slice(0, span.start).lastIndexOf('\n') + 1;
  const lineEnd = endOfLine(paste, span.end);
  const start = span.start - lineStart > MAX_MARGIN ? span.start : lineStart;
  const end = lineEnd - span.end > MAX_MARGIN ? span.end : lineEnd;
  return { text: clip(paste.slice(start, end), MAX_LENGTH), first: lineFinder(paste)(start) };
}

/** Reports the chosen problem, or else the worst. It quotes `paste`, so mask that first. */
export async function reportOf(
  paste: string,
  { chosen, ...options }: DecodeOptions & { chosen?: ProblemName } = {},
): Promise<ProblemReport | undefined> {
  const { items, problems } = await examine(paste, options);
  const candidates = [problems[chosen?.index ?? 0], ...problems];
  const problem = candidates.find((candidate) => candidate?.id === chosen?.id) ?? problems[0];
  if (!problem) return undefined;
  const item = items[problem.item ?? -1];
  return {
    cause: problem.message,
    lines: problem.span && linesAt(paste, problem.span),
    fix: item?.kind === 'error' ? item.remedy : problem.fix?.label,
  };
}
