import type { KnownServer } from '../../core/check/servers/table';
import type { Item } from '../../core/decode/items';
import type { Format } from '../../core/model/tool';
import { barsOf, type Bar } from './chart';
import { headingOf, type Heading } from './heading';
import type { Paste } from './paste';
import { itemsOf, mainItem, namedItems, type NamedItem } from './subject';

/** The top of Decode, for one subject. */
export interface Overview extends Heading {
  /** Its place in `Summary.subjects`. */
  position: number;
  kind?: Item['kind'];
  format?: Format;
  server?: KnownServer;
  /** The items that can be shown in the lanes. */
  items: NamedItem[];
  bars: Bar[];
  /** It has too many turns to share the page with its lanes. */
  isLong: boolean;
  hasTools: boolean;
}

const SHORT_TURNS = 12;

function serverOf(item: Item): KnownServer | undefined {
  if (item.kind === 'error') return item.server;
  return item.kind === 'request' ? item.options.server : undefined;
}

export function overviewOf(paste: Paste, position: number): Overview | undefined {
  const { examined, subjects } = paste;
  const subject = subjects[position];
  if (!subject) return undefined;
  const { run } = subject;
  const item = mainItem(examined, subject);
  const problems = paste.problemsOf(subject);
  const bars = run ? barsOf(run, problems) : [];
  return {
    ...headingOf(examined, subject, [...problems, ...paste.problemsOf()]),
    position,
    kind: item?.kind,
    format: item?.format?.id,
    server: itemsOf(examined, subject).map(serverOf).findLast(Boolean),
    items: namedItems(examined, subject).filter(({ kind }) => kind !== 'error'),
    bars,
    isLong: bars.length > 0 || (run?.turns.length ?? 0) > SHORT_TURNS,
    hasTools: run !== undefined && run.tools.length + run.calls.length > 0,
  };
}
