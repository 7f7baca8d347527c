import type { Difference } from '../../core/compare/comparison';
import { compareItems } from '../../core/decode/compare-items';
import type { HistoryItem, Item, RequestItem } from '../../core/decode/items';
import { count } from '../../core/words';
import { requestUsage } from './chart';
import { exchangeAt } from './detail';
import type { Paste } from './paste';
import { namedItems, type NamedItem } from './subject';

export interface CompareView {
  /** Every request and history of the paste. */
  choices: NamedItem[];
  before: NamedItem & { usage?: string };
  after: NamedItem & { usage?: string };
  /** What the differences mean for the cache. */
  cache: { isBroken: boolean; text: string };
  differences: (Difference & { breaksCache: boolean })[];
  turns: string;
}

const MAX_DIFFERENCES = 200;

const isComparable = (item: Item | undefined): item is RequestItem | HistoryItem =>
  item?.kind === 'request' || item?.kind === 'history';

function comparable({ examined, subjects }: Paste): NamedItem[] {
  const lists = subjects.map((subject) =>
    namedItems(examined, subject).filter(({ item }) => isComparable(examined.items[item])),
  );
  const isEachAlone = lists.every((list) => list.length <= 1);
  if (isEachAlone) return lists.flat().map(({ item }, position) => ({ item, name: `Request ${position + 1}` }));
  return lists.flatMap((list, position) =>
    list.map(({ item, name }) => ({ item, name: subjects.length > 1 ? `${name} of part ${position + 1}` : name })),
  );
}

function withUsage(paste: Paste, named: NamedItem): CompareView['before'] {
  const request = paste.subjectOf(named.item)?.run?.requests.findLast(({ item }) => item === named.item);
  return { ...named, usage: request && requestUsage(request) };
}

/** Compares the chosen item's request with `against`, or else with the request before it. */
export function compareView(paste: Paste, chosen: number, against?: number): CompareView | undefined {
  const choices = comparable(paste);
  const { item: index } = exchangeAt(paste, chosen);
  const position = choices.findLastIndex(
    ({ item }) => item <= index && paste.subjectOf(item) === paste.subjectOf(index),
  );
  const other = choices.find(({ item }) => item === against);
  const after = choices[other ? Math.max(0, position) : Math.max(1, position)];
  const before = other ?? choices[Math.max(0, position - 1)];
  const [a, b] = [before, after].map((named) => paste.examined.items[named?.item ?? -1]);
  if (!before || !after || !isComparable(a) || !isComparable(b)) return undefined;

  const { differences, cacheBreak, sharedTurns, removedTurns, addedTurns } = compareItems(a, b);
  const rest = [
    removedTurns > 0 && `${before.name} then has ${count(removedTurns, 'more turn')}.`,
    addedTurns > 0 && `${after.name} then has ${count(addedTurns, 'more turn')}.`,
  ];
  return {
    choices,
    before: withUsage(paste, before),
    after: withUsage(paste, after),
    cache: cacheBreak
      ? { isBroken: true, text: `${cacheBreak.message} Nothing from there on can be read from the cache.` }
      : {
          isBroken: false,
          text: 'Nothing that can be cached has changed, so a cache miss is not caused by this request.',
        },
    differences: differences
      .slice(0, MAX_DIFFERENCES)
      .map((difference) => ({ ...difference, breaksCache: difference === cacheBreak })),
    turns: [`After the system prompt, they share ${count(sharedTurns, 'turn')}.`, ...rest].filter(Boolean).join(' '),
  };
}
