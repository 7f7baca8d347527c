import type { Examined, Item } from '../../core/decode/items';
import type { Run } from '../../core/decode/run/run';

/** What Decode shows at one time: a conversation with its errors, or an item that belongs to none. */
export interface Subject {
  run?: Run;
  /** Indexes of `Examined.items`, in order. */
  items: number[];
}

export function subjectsOf({ items, runs }: Examined): Subject[] {
  const conversations = runs.map((run): Subject => {
    const answers = run.requests.flatMap(({ answer }) => answer ?? []);
    return { run, items: [...new Set([...run.items, ...answers])].sort((a, b) => a - b) };
  });
  const taken = new Set(conversations.flatMap((subject) => subject.items));
  const others = [...items.keys()].filter((index) => !taken.has(index)).map((index) => ({ items: [index] }));
  return [...conversations, ...others].sort((a, b) => (a.items[0] ?? 0) - (b.items[0] ?? 0));
}

export const itemsOf = ({ items }: Examined, subject: Subject): Item[] =>
  subject.items.flatMap((index) => items[index] ?? []);

/** The item that a subject is named after. An error is shown with its request, so the request comes first. */
export function mainItem(examined: Examined, subject: Subject): Item | undefined {
  const items = itemsOf(examined, subject);
  return items.find(({ kind }) => kind !== 'error') ?? items[0];
}

const KINDS: Record<Item['kind'], string> = {
  request: 'Request',
  reply: 'Reply',
  history: 'History',
  tools: 'Tool list',
  error: 'Error',
};

/** An item, as an entry of a list to choose from. */
export interface NamedItem {
  item: number;
  name: string;
}

/** A request and its answer share a number, which is also the one that problems use. */
export function namedItems({ items }: Examined, subject: Subject): (NamedItem & { kind: Item['kind'] })[] {
  const numbers = new Map<number | undefined, number>();
  for (const [position, { item, answer }] of subject.run?.requests.entries() ?? [])
    numbers.set(item, position + 1).set(answer, position + 1);
  return subject.items.flatMap((item, position) => {
    const kind = items[item]?.kind;
    return kind ? { item, kind, name: `${KINDS[kind]} ${numbers.get(item) ?? position + 1}` } : [];
  });
}
