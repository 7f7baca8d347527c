import { checkLength, MAX_TOOLS_LENGTH } from '../../limits';
import type { Problem, Span } from '../../model/problem';
import { languagesOf } from './language';
import { readData } from './read-data';
import { UNKNOWN_SCHEMA, unreadable, type ReadProblem } from './read-problem';
import type { Source } from './source';

export type { Source };

/** Text from which no tool can be read. */
export interface Broken {
  broken: Problem;
}

export const broken = (message: string, span?: Span): Broken => ({
  broken: { id: 'unreadable', severity: 'error', message, span },
});

const NO_TOOL: ReadProblem = {
  ...unreadable('No tool was found. A tool needs a `name`, and `params` or a JSON Schema under `parameters`.', {
    start: 0,
    end: 1,
  }),
  id: UNKNOWN_SCHEMA,
};

async function readCodeOrData(text: string): Promise<Source> {
  let likely: Source | undefined;
  for (const language of languagesOf(text)) {
    const code = await (await import('../source')).readCode(text, language);
    if (code.isCertain) return code;
    if (code.tools.length > 0) likely ??= code;
  }
  // Beside tools that are written out as data, a function is a tool's handler and not a tool.
  const data = await readData(text);
  const fellShort = data.tools.length === 0 || data.problems.some(({ unread }) => unread);
  return fellShort && likely && likely.tools.length > data.tools.length ? likely : data;
}

async function withAdvice(problems: ReadProblem[], text: string): Promise<ReadProblem[]> {
  if (!problems.some(({ id }) => id === UNKNOWN_SCHEMA)) return problems;
  const advice = (await import('./print-schema')).howToPrintSchema(text);
  return problems.map((problem) =>
    problem.id === UNKNOWN_SCHEMA ? { ...problem, message: problem.message + advice } : problem,
  );
}

/** Every tool that can be read from `text`. If there is none, there is a problem. Rejects only with `LimitError`. */
export async function readSource(text: string): Promise<Source> {
  checkLength(text, MAX_TOOLS_LENGTH);
  const source = await readCodeOrData(text);
  const isExplained = source.tools.length > 0 || source.problems.some(({ unread }) => unread);
  return { ...source, problems: await withAdvice(isExplained ? source.problems : [NO_TOOL], text) };
}
