import { allParts, pairingKey, type CallPart, type ResultPart, type Turn } from './conversation';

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

/** Ties each result to an earlier call with its id. How close the two must be is each format's own rule. */
export function pairCalls(turns: readonly Turn[]): Pairing {
  const pairing: Pairing = { pairs: [], orphans: [] };
  // Some servers give several calls one id, or none. Such calls are answered in the order that they were made.
  const lines = new Map<string, { pairs: Pair[]; answered: number }>();
  for (const part of allParts(turns)) {
    if (part.type === 'call') {
      const pair = { call: part, results: [] };
      const line = lines.get(pairingKey(part));
      if (line?.answered === 0) line.pairs.push(pair);
      else lines.set(pairingKey(part), { pairs: [pair], answered: 0 });
      pairing.pairs.push(pair);
    } else if (part.type === 'result') {
      const line = lines.get(part.callId);
      const pair = line && (line.pairs[line.answered++] ?? line.pairs.at(-1));
      (pair?.results ?? pairing.orphans).push(part);
    }
  }
  return pairing;
}
