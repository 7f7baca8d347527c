import { findDifferences, type FoundDifferences } from '../../compare/differences';
import type { Item } from '../items';
import type { Slot } from './align';
import { tellReply, type Exchanges } from './exchanges';
import type { RunTurn } from './run';
import type { Telling } from './telling';
import type { Thread } from './thread';
import { Threads } from './threads';

/** An item, once it has its place in a run. */
export interface Told {
  telling: Telling;
  /** One for each of its units. */
  slots: Slot[];
  /** The last turn, and the estimated tokens of the turns after the system prompt, as the conversation stood with it. */
  last?: RunTurn;
  tokens: number;
  /** The reply or the error that it got. */
  answer?: number;
  /** For a request, how it differs from the request before it in the run. */
  change?: FoundDifferences;
}

/** The items of one conversation, before it is checked. */
export interface Gathered {
  thread: Thread;
  /** Its requests, replies and histories, in order. */
  told: Told[];
  requests: Told[];
}

/** Sorts the items of a paste into conversations. */
export function gatherRuns(items: readonly Item[], { tellings, asked }: Exchanges): Gathered[] {
  const threads = new Threads();
  const byThread = new Map<Thread, Gathered>();
  const places = new Map<Telling | undefined, { thread: Thread; told: Told }>();
  items.forEach((item, index) => {
    const asker = places.get(asked.get(index));

    const telling = item.kind === 'reply' ? tellReply(index, item.reply, item.format) : tellings.get(index);
    if (!telling) return;

    const { thread, slots } = threads.add(telling, asker?.thread);
    if (item.kind === 'reply' && item.reply.id) threads.name(item.reply.id, thread);

    const told: Told = { telling, slots, last: thread.line.at(-1)?.turn, tokens: thread.tokens };
    places.set(telling, { thread, told });

    const gathered = byThread.get(thread) ?? { thread, told: [], requests: [] };
    byThread.set(thread, gathered);
    gathered.told.push(told);
    if (item.kind !== 'request') return;
    const previous = gathered.requests.at(-1)?.telling.sent;
    // Bare results show nothing of the request that carried them.
    const isBare = telling.isSequel && telling.sent.conversation.continues === undefined;
    if (previous && !isBare) told.change = findDifferences(previous, telling.sent, telling.isSequel);
    gathered.requests.push(told);
  });
  for (const [answer, telling] of asked) {
    const asker = places.get(telling);
    if (asker) asker.told.answer = answer;
    if (items[answer]?.kind === 'error') asker?.thread.items.push(answer);
  }
  for (const { items: own } of threads.all) own.sort((a, b) => a - b);
  return [...byThread.values()];
}
