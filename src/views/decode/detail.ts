import { nextMove } from '../../core/check/next';
import type { Item } from '../../core/decode/items';
import type { Format } from '../../core/model/tool';
import type { LaneChoices } from './choices';
import { errorView, type ErrorView } from './error';
import type { DecodeLane } from './lane';
import { lanesOf } from './lanes';
import type { Paste } from './paste';
import { replyLanes } from './reply-lanes';
import { awaitedCall, type AwaitedCall } from './results';

/** What is shown of the chosen item. An error and its request are shown together, whichever was chosen. */
export interface Detail {
  /** The item in the lanes. */
  item: number;
  kind: Item['kind'];
  error?: ErrorView & { item: number; turn?: number };
  /** For a framework's history: how to make it print its real request. */
  printRequest?: string;
  hasFixes: boolean;
  lanes?: Record<Format, DecodeLane>;
  hasNothingToAppend?: boolean;
  calls: AwaitedCall[];
  stream?: { length: number; firstProblem?: number };
}

const MAX_EDITABLE_RESULTS = 50;

/** The item to show in the lanes when `index` is chosen, and the reply or error that answers it. */
export function exchangeAt(paste: Paste, index: number): { item: number; answer?: number } {
  const { items } = paste.examined;
  const requests = paste.subjectOf(index)?.run?.requests ?? [];
  if (items[index]?.kind === 'error')
    return { item: requests.find(({ answer }) => answer === index)?.item ?? index, answer: index };
  return { item: index, answer: requests.find(({ item }) => item === index)?.answer };
}

function replyDetail(paste: Paste, index: number, choices: LaneChoices): Partial<Detail> {
  const item = paste.examined.items[index];
  if (item?.kind !== 'reply') return {};
  const awaited = nextMove(item.reply).action === 'run' ? item.checks.slice(0, MAX_EDITABLE_RESULTS) : [];
  // Later problems tend to follow from the first.
  const [firstProblem] = paste.examined.problems
    .flatMap(({ item: about, severity, event }) => (about === index && severity !== 'info' ? (event ?? []) : []))
    .sort((a, b) => a - b);
  return {
    hasNothingToAppend: !replyLanes(item, choices),
    calls: awaited.map((check, position) => awaitedCall(check, position, choices.results)),
    stream: item.stream && { length: item.stream.length, firstProblem },
  };
}

/** Nothing is translated or corrected while no lane is in view. */
export async function detailOf(paste: Paste, chosen: number, choices: LaneChoices): Promise<Detail | undefined> {
  const { item: index, answer = -1 } = exchangeAt(paste, chosen);
  const error = paste.examined.items[answer];
  const item = paste.examined.items[index];
  if (!item) return undefined;
  const failure = error?.kind === 'error' ? error : undefined;
  const problems = paste.problemsOf(paste.subjectOf(index));
  return {
    item: index,
    kind: item.kind,
    error: failure && {
      ...errorView(failure),
      item: answer,
      turn: problems.find((problem) => problem.item === answer)?.turns?.[0],
    },
    printRequest: item.kind === 'history' ? item.printRequest : undefined,
    hasFixes: problems.some(({ fix }) => fix),
    lanes: choices.lanes.length > 0 ? await lanesOf(item, choices) : undefined,
    calls: [],
    ...replyDetail(paste, index, choices),
  };
}
