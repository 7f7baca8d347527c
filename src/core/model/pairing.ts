import { allParts, type CallPart, type ResultPart, type Turn } from './conversation';

export interface Pair {
  call: CallPart;
  /** In order. There can be none, and there can be too many. */
  results: ResultPart[];
}

export interface Pairing {
  pairs: Pair[];
  /** Results with no call before them. */
  orphans: ResultPart[];
}

/** The calls that share an id or a name, and have come since the last result for any of them. */
interface Queue {
  pairs: Pair[];
  answered: number;
}

function enqueue(queues: Map<string, Queue>, key: string, pair: Pair): void {
  const queue = queues.get(key);
  if (queue?.answered === 0) queue.pairs.push(pair);
  else queues.set(key, { pairs: [pair], answered: 0 });
}

/** Calls that cannot be told apart are answered in the order that they were made. A result too many goes to the last. */
function dequeue(queue: Queue | undefined): Pair | undefined {
  if (!queue) return undefined;
  queue.answered++;
  return queue.pairs[queue.answered - 1] ?? queue.pairs.at(-1);
}

/** Ties each result to an earlier call, by its id or else by its name. How close the two must be is each format's own rule. */
export function pairCalls(turns: readonly Turn[]): Pairing {
  const pairing: Pairing = { pairs: [], orphans: [] };
  const byId = new Map<string, Queue>();
  const byName = new Map<string, Queue>();
  for (const part of allParts(turns)) {
    if (part.type === 'call') {
      const pair = { call: part, results: [] };
      enqueue(byId, part.id, pair);
      enqueue(byName, part.name, pair);
      pairing.pairs.push(pair);
    } else if (part.type === 'result') {
      const pair = dequeue(part.callId === '' && part.name ? byName.get(part.name) : byId.get(part.callId));
      // A later result with no id must not go to a call that was answered by its id.
      if (pair && (part.callId !== '' || !part.name)) dequeue(byName.get(pair.call.name));
      (pair?.results ?? pairing.orphans).push(part);
    }
  }
  return pairing;
}
