import { mayHoldBigInteger, readCall, type ReadCall } from '../check/read-calls';
import type { Outcome, RunCall } from '../check/run/trace-calls';
import { roundBigIntegers } from '../json/value';
import { textOf, type ToolCall } from '../model/conversation';
import type { Format } from '../model/tool';
import { examine } from './decode';
import type { Examined, Item, ItemProblem, ReplyItem } from './items';

// What the library's users get: plain data, which can go through `JSON.stringify`.

export interface DecodedReply {
  kind: 'reply';
  format: Format;
  /** The calls that the client must answer, with their arguments as `JSON.parse` would give them. */
  calls: ToolCall[];
  /** The same calls, with integers beyond 2^53 as `bigint`. It is not enumerable, since JSON cannot hold those. */
  readonly read: ToolCall[];
  /** All visible text, without reasoning or refusals. */
  text: string;
  /** The raw stop signal. */
  signal: string | null;
}

export type DecodedItem =
  | DecodedReply
  | { kind: 'request'; format: Format }
  | { kind: 'history'; source: string }
  | { kind: 'tools'; format?: Format }
  | { kind: 'error'; format?: Format; message: string; causeId: string };

export interface DecodedProblem extends Omit<ItemProblem, 'fix'> {
  /** What would put it right, in a few words. */
  fix?: string;
}

/** What the paste may not say for itself. */
export interface DecodeChoices {
  /** Reads every request as this format. */
  format?: Format;
  /** The id of the server that the requests went to. */
  server?: string;
}

export interface TracedCall extends ToolCall {
  outcome: Outcome;
}

export interface Decoded {
  /** In the order that they were pasted. */
  items: DecodedItem[];
  problems: DecodedProblem[];
  /** Every call that the client must answer, once, however often the paste repeats it. */
  transcript: TracedCall[];
}

const plainCall = ({ part, args = null }: ReadCall): ToolCall => ({
  id: part.id,
  name: part.name,
  args: mayHoldBigInteger(part) ? roundBigIntegers(args) : args,
});

function decodedReply({ format, reply, checks }: ReplyItem): DecodedReply {
  const read = checks.map(({ call: { part, args = null } }) => ({ id: part.id, name: part.name, args }));
  const item: DecodedReply = {
    kind: 'reply',
    format: format.id,
    calls: checks.map(({ call }) => plainCall(call)),
    read,
    text: textOf(reply.parts),
    signal: reply.signal,
  };
  return Object.defineProperty(item, 'read', { enumerable: false });
}

function decodedItem(item: Item): DecodedItem {
  switch (item.kind) {
    case 'reply':
      return decodedReply(item);
    case 'request':
      return { kind: item.kind, format: item.format.id };
    case 'history':
      return { kind: item.kind, source: item.source };
    case 'tools':
      return { kind: item.kind, format: item.format?.id };
    case 'error':
      return { kind: item.kind, format: item.format?.id, message: item.message, causeId: item.causeId };
  }
}

/** The calls of runs that take turns in a log come as they do there, and those of one run stay in its own order. */
function inPasteOrder(runs: Examined['runs']): RunCall[] {
  const placed = runs.flatMap(({ calls, turns }) => {
    let item = 0;
    return calls.map((call) => {
      item = Math.max(item, turns[call.turn]?.item ?? 0);
      return { call, item };
    });
  });
  return placed.sort((a, b) => a.item - b.item).map(({ call }) => call);
}

function transcriptOf({ items, runs }: Examined): TracedCall[] {
  // A reply knows more of its calls than their text says, such as that it was cut short.
  const checks = items.flatMap((item) => (item.kind === 'reply' ? item.checks : []));
  const read = new Map(checks.map(({ call }) => [call.part, call]));
  return inPasteOrder(runs).map(({ part, outcome }) =>
    Object.assign(plainCall(read.get(part) ?? readCall(part)), { outcome }),
  );
}

/** Reads anything pasted: what it holds, in order, and what is wrong with it. Never rejects. */
export async function decode(text: string, options: DecodeChoices = {}): Promise<Decoded> {
  const examined = await examine(text, options);
  const { items, problems } = examined;
  return {
    items: items.map(decodedItem),
    problems: problems.map(({ fix, ...problem }) => ({ ...problem, fix: fix?.label })),
    transcript: transcriptOf(examined),
  };
}
