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

const withHistory = (format: WireFormat, request: Item, entries: readonly Json[], isCut: boolean): Json => ({
  ...(request.kind === 'request' && request.body),
  [format.request.places.history]: [...(isCut ? userEntries(format, LEFT_OUT) : []), ...entries],
});

const isModelsReply = (turn: RunTurn | undefined, items: readonly Item[]): boolean =>
  turn?.role === 'assistant' && items[turn.item]?.kind !== 'request';

function replyBody({ parts }: RunTurn, item: Item | undefined, format: WireFormat): Json {
  if (item?.kind === 'reply') return item.body;
  const stop = parts.some(({ type }) => type === 'call') ? 'calls' : 'done';
  return format.reply.write({ id: '1', model: format.defaultModel, parts, stop }).body;
}

const printAll = (bodies: readonly Json[]): string => bodies.map((body) => printJson(body)).join('\n');

/** Two requests, each without its turns, but for the one at which the cache breaks. */
function cacheExcerpt({ examined: { items } }: Paste, run: Run, pair: readonly number[]): ProblemExcerpt {
  const place = run.requests.find(({ item }) => item === pair[1])?.cacheBreak?.after ?? [];
  const bodies = pair.flatMap((index) => {
    const item = items[index];
    return item?.kind === 'request' ? [withHistory(item.format, item, entriesAt(item, [place]), true)] : [];
  });
  return {
    paste: printAll(bodies),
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
  const request = items[sent?.item ?? index];
  const format = request?.format ?? DEFAULT_FORMATS[0];
  if (!format) return undefined;
  const turns = run.turns.slice(first, last + 1);
  // In a request, the calls that end the run would look unanswered.
  const endsInReply = last === run.turns.length - 1 && isModelsReply(run.turns[last], items);
  const replies = turns
    .splice(endsInReply ? -1 : turns.length)
    .map((turn) => replyBody(turn, items[turn.item], format));
  const body = request?.format
    ? withHistory(
        format,
        request,
        turns.flatMap((turn) => entriesOf(turn, items[turn.item])),
        first > 0,
      )
    : translateRequest({ turns, tools: run.tools }, { to: format }).body;
  const error = items[index];
  const errors = error?.kind === 'error' ? [format.vendor.writeError(error.error)] : [];
  const form = request?.format ? '' : `, written as ${format.name}`;
  return {
    paste: printAll([body, ...errors, ...replies]),
    about: `It holds ${turnRange(first, last).toLowerCase()} of ${run.turns.length}${form}.`,
  };
}
