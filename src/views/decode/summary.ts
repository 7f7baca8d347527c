import { isError } from '../../core/model/problem';
import type { Format } from '../../core/model/tool';
import { headingOf } from './heading';
import type { Paste } from './paste';
import { problemGroups, type ProblemGroup } from './problems';
import type { NamedItem } from './subject';

export type Tab = 'conversation' | 'wire' | 'compare' | 'tools';

/** What is true of the whole paste. It is plain data, and bounded, so that a worker can hand it over at once. */
export interface Summary {
  readAs: string;
  /** For each item, the position of its subject. */
  subjectOfItem: number[];
  /** Each conversation or other part, with the item that opens it. */
  subjects: NamedItem[];
  groups: ProblemGroup[];
  canCompare: boolean;
  formats: Format[];
  /** What is shown until the user chooses. */
  opening: { item: number; tab: Tab };
}

const MAX_SUBJECTS = 1000;

/** Two requests are pasted in order to compare them, unless they are only two steps of one run. */
function opensInCompare({ examined: { items, runs } }: Paste): boolean {
  if (items.filter(({ kind }) => kind === 'request').length !== 2) return false;
  return items.length === 2 || runs.length > 1 || runs.some(({ requests }) => requests[1]?.cacheBreak);
}

export function summarise(paste: Paste): Summary {
  const { items, problems, forms } = paste.examined;
  const streams = items.some((item) => item.kind === 'reply' && item.stream) ? ['stream events'] : [];
  const firstError = problems.find(isError);
  return {
    readAs: items.length > 0 ? [...forms, ...streams].join(', ') || 'plain text' : '',
    subjectOfItem: items.map((_, item) => paste.positionOf(item)),
    subjects: paste.subjects.slice(0, MAX_SUBJECTS).map((subject, position) => ({
      item: subject.items.at(-1) ?? 0,
      name: `${position + 1} of ${paste.subjects.length}: ${headingOf(paste.examined, subject, []).title}`,
    })),
    groups: problemGroups(paste),
    canCompare: items.filter(({ kind }) => kind === 'request' || kind === 'history').length > 1,
    formats: [...new Set(items.flatMap((item) => (item.kind === 'error' ? [] : (item.format?.id ?? []))))],
    opening: {
      item: (firstError && paste.itemOf(firstError)) ?? items.length - 1,
      tab: opensInCompare(paste) ? 'compare' : 'conversation',
    },
  };
}
