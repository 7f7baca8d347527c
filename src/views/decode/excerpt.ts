import type { Item, ItemProblem, RequestItem } from '../../core/decode/items';
import type { Run, RunTurn } from '../../core/decode/run/run';
import { DEFAULT_FORMATS } from '../../core/formats';
import { historyOf, userEntries } from '../../core/formats/common/history';
import type { WireFormat } from '../../core/formats/wire-format';
import type { Path } from '../../core/json/path';
import { printJson } from '../../core/json/print';
import type { Json } from '../../core/json/value';
import { translateRequest } from '../../core/translate/request';
import { turnRange } from './amounts';
import type { Paste } from './paste';
import { comparisonFor } from './problems';

/** A small paste that shows one problem of a large one. */
export interface ProblemExcerpt {
  paste: string;
  /** What it holds, as a sentence. */
  about: string;
}

const CONTEXT_TURNS = 2;
const MAX_PROBLEM_TURNS = 24;
const LEFT_OUT = '(The earlier turns are left out of this excerpt.)';

/** The turns around a problem, widened until no call is parted from its result. */
function windowAround({ turns, calls }: Run, about: readonly number[]): [first: number, last: number] {
  const [start = turns.length - 1] = about;
  let first = Math.max(0, start - CONTEXT_TURNS);
  let last = Math.min(about.at(-1) ?? start, start + MAX_PROBLEM_TURNS) + CONTEXT_TURNS;
  for (const { turn, result } of calls) if (result && turn >= first && turn <= last) last = Math.max(last, result.turn);
  for (const { turn, result } of calls.toReversed())
    if (result && result.turn >= first && result.turn <= last) first = Math.min(first, turn);
  return [first, Math.min(last, turns.length - 1)];
}

function entriesAt({ format, body }: RequestItem, paths: readonly Path[]): Json[] {
  const history = historyOf(format, body);
  const indexes = paths.flatMap(([key, index = 0]) => (key === format.request.places.history ? Number(index) : []));
  return [...new Set(indexes)].flatMap((index) => history.slice(index, index + 1));
}

/** A turn as it was pasted, since writing it again could hide its problem. */
function entriesOf(turn: RunTurn, item: Item | undefined): Json[] {
  if (item?.kind === 'reply') return item.format.reply.ownTurn(item.body);
  return item?.kind === 'request' ? entriesAt(item, [turn.at, ...turn.parts.map(({ at }) => at)]) : [];
}

const withHistory = (format: WireFormat, request: Item | undefined, entries: readonly Json[], isCut: boolean): string =>
  printJson({
    ...(request?.kind === 'request' && request.body),
    [format.request.places.history]: [...(isCut ? userEntries(format, LEFT_OUT) : []), ...entries],
  });

/** Two requests, each without its turns, but for the one at which the cache breaks. */
function cacheExcerpt({ examined: { items } }: Paste, run: Run, pair: readonly number[]): ProblemExcerpt {
  const place = run.requests.find(({ item }) => item === pair[1])?.cacheBreak?.after ?? [];
  const bodies = pair.flatMap((index) => {
    const item = items[index];
    return item?.kind === 'request' ? withHistory(item.format, item, entriesAt(item, [place]), true) : [];
  });
  return {
    paste: bodies.join('\n'),
    about: 'It holds the two requests that differ, without the turns that they share.',
  };
}

export function excerptAround(paste: Paste, problem: ItemProblem | undefined): ProblemExcerpt | undefined {
  const { items } = paste.examined;
  const index = (problem && paste.itemOf(problem)) ?? items.length - 1;
  const run = paste.subjectOf(index)?.run;
  if (!run) return undefined;
  const pair = problem && comparisonFor(paste, problem);
  if (pair) return cacheExcerpt(paste, run, [pair.before, pair.after]);

  const sent = run.requests.find(({ item, answer }) => item === index || answer === index);
  const [first, last] = windowAround(
    run,
    problem?.turns?.length ? problem.turns : [sent?.turn ?? run.turns.length - 1],
  );
  const turns = run.turns.slice(first, last + 1);
  const about = `It holds ${turnRange(first, last).toLowerCase()} of ${run.turns.length}`;
  const request = items[sent?.item ?? index];
  if (!request?.format) {
    const [to] = DEFAULT_FORMATS;
    const paste = to ? printJson(translateRequest({ turns, tools: run.tools }, { to }).body) : '';
    return { paste, about: `${about}, written as a ${to?.name} request.` };
  }
  const entries = turns.flatMap((turn) => entriesOf(turn, items[turn.item]));
  const error = items[index];
  const refusal = error?.kind === 'error' ? [printJson(request.format.vendor.writeError(error.error))] : [];
  return {
    paste: [withHistory(request.format, request, entries, first > 0), ...refusal].join('\n'),
    about: `${about}.`,
  };
}
