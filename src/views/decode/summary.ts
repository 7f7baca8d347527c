import { fixKey } from '../../core/check/fixes';
import { nextMove } from '../../core/check/next';
import type { Examined, Item, ItemProblem } from '../../core/decode/items';
import { bracketPath } from '../../core/json/path';
import { allParts, partsOfType } from '../../core/model/conversation';
import { pairCalls } from '../../core/model/pairing';
import { isError, type Severity } from '../../core/model/problem';
import type { Format } from '../../core/model/tool';
import { lineFinder } from '../../core/text/excerpt';
import { clip, count } from '../../core/words';

export interface Verdict {
  tone: Severity | 'fine';
  text: string;
}

export interface ItemSummary {
  kind: Item['kind'];
  format?: Format;
  title: string;
  facts: string;
  verdict: Verdict;
}

export interface ShownProblem extends Omit<ItemProblem, 'fix' | 'path'> {
  line?: number;
  place?: string;
  fix?: { label: string; key: string; certain: boolean };
}

/** The top of Decode. It is plain data, and bounded, so that a worker can hand it over at once. */
export interface Summary {
  readAs: string;
  items: ItemSummary[];
  problems: ShownProblem[];
  /** How many items and problems there are, shown or not. */
  totals: { items: number; problems: number };
}

const MAX_ITEMS = 1000;
const MAX_PROBLEMS = 200;

function describe(item: Item): Pick<ItemSummary, 'title' | 'facts'> {
  const name = item.format ? `${item.format.name} ` : '';
  switch (item.kind) {
    case 'history':
    case 'request': {
      const { turns, tools } = item.conversation;
      const results = partsOfType(allParts(turns), 'result');
      const amounts = [
        count(turns.length, 'turn'),
        count(tools.length, 'tool'),
        count(pairCalls(turns).pairs.length, 'call'),
        count(results.length, 'result'),
      ];
      return {
        title: item.kind === 'history' ? `A history from ${item.source}` : `A ${name}request`,
        facts: amounts.join(' · '),
      };
    }
    case 'reply':
      return {
        title: `A ${name}${item.stream ? 'stream' : 'reply'}`,
        facts: [
          item.stream && count(item.stream.length, 'event'),
          count(item.checks.length, 'call'),
          item.reply.signal && clip(item.reply.signal, 40),
        ]
          .filter(Boolean)
          .join(' · '),
      };
    case 'tools':
      return { title: `A ${name}tool list`, facts: count(item.tools.length, 'tool') };
    case 'error':
      return {
        title: name ? `A ${name}error` : 'An error',
        facts: clip([item.error.status, item.error.code ?? item.error.type].filter(Boolean).join(' · '), 80),
      };
  }
}

function verdictOn(item: Item, problems: readonly ItemProblem[]): Verdict {
  if (item.kind === 'error') return { tone: 'error', text: item.retry ? 'A retry may help' : 'A retry will not help' };
  const errors = problems.filter(isError);
  const status = errors.find(({ refusal }) => refusal)?.refusal?.status;
  if (status)
    return {
      tone: 'error',
      text: `${item.format?.vendor.name ?? 'Every provider'} would answer ${status}`,
    };
  if (errors.length > 0)
    return { tone: 'error', text: item.kind === 'reply' ? 'Not usable as it is' : count(errors.length, 'error') };
  const warnings = problems.filter(({ severity }) => severity === 'warning').length;
  if (warnings > 0) return { tone: 'warning', text: count(warnings, 'warning') };
  if (item.kind !== 'reply') return { tone: 'fine', text: 'No rule is broken' };
  return { tone: 'fine', text: nextMove(item.reply).action === 'run' ? 'Ready to run' : 'Nothing to run' };
}

export function summarise(text: string, { items, problems, forms }: Examined): Summary {
  const lineOf = lineFinder(text);
  const byItem = items.map((): ItemProblem[] => []);
  for (const problem of problems) byItem[problem.item ?? -1]?.push(problem);
  const streams = items.some((item) => item.kind === 'reply' && item.stream) ? ['stream events'] : [];
  return {
    readAs: items.length > 0 ? [...forms, ...streams].join(', ') || 'plain text' : '',
    items: items.slice(0, MAX_ITEMS).map((item, index) => ({
      kind: item.kind,
      format: item.format?.id,
      ...describe(item),
      verdict: verdictOn(item, byItem[index] ?? []),
    })),
    problems: problems.slice(0, MAX_PROBLEMS).map(({ fix, path, ...problem }) => ({
      ...problem,
      line: problem.span && lineOf(problem.span.start),
      place: path && problem.event === undefined ? bracketPath(path) : undefined,
      fix: fix && path && { label: fix.label, key: fixKey({ id: problem.id, path }), certain: fix.certain },
    })),
    totals: { items: items.length, problems: problems.length },
  };
}
