import { nextMove } from '../../core/check/next';
import type { Examined, Item, ItemProblem } from '../../core/decode/items';
import type { Run } from '../../core/decode/run/run';
import { isError, type Severity } from '../../core/model/problem';
import { clip, count } from '../../core/words';
import { brief, sum } from './amounts';
import { itemsOf, mainItem, type Subject } from './subject';

export interface Verdict {
  tone: Severity | 'fine';
  text: string;
}

export interface Heading {
  title: string;
  facts: string;
  /** An error by itself has none, because its card says it all. */
  verdict?: Verdict;
}

function titleOf(item: Item, items: readonly Item[]): string {
  const name = item.format ? `${item.format.name} ` : '';
  const [requests = 0, replies = 0] = ['request', 'reply'].map(
    (kind) => items.filter((other) => other.kind === kind).length,
  );
  if (item.kind === 'history') return `A history from ${item.source}`;
  if (item.kind === 'tools') return `A ${name}tool list`;
  if (item.kind === 'error') return name ? `A ${name}error` : 'An error';
  if (requests > 1) return `A run of ${count(requests, `${name}request`)}`;
  if (replies > 1) return `A run of ${count(replies, `${name}reply`, `${name}replies`)}`;
  if (requests === 0) return `A ${name}${item.kind === 'reply' && item.stream ? 'stream' : 'reply'}`;
  if (replies === 1) return `A ${name}request and its reply`;
  return items.length > 1 ? `A ${name}request and its error` : `A ${name}request`;
}

/** Only the provider's own figures are added up. */
function tokensIn({ requests }: Run): string | undefined {
  const usages = requests.flatMap(({ usage }) => usage ?? []);
  const input = sum(usages.map((usage) => usage.input));
  if (input === 0) return undefined;
  const cached = usages.flatMap((usage) => usage.cached ?? []);
  const share = cached.length > 0 ? `, ${Math.floor((100 * sum(cached)) / input)}% cached` : '';
  return `${brief(input)} tokens in${share}`;
}

function factsOf(item: Item, { run, items }: Subject): (string | number | null | undefined)[] {
  if (item.kind === 'tools') return [count(item.tools.length, 'tool')];
  if (item.kind === 'error') return [item.error.status, item.error.code ?? item.error.type];
  if (item.kind === 'reply' && items.length === 1)
    return [item.stream && count(item.stream.length, 'event'), count(item.checks.length, 'call'), item.reply.signal];
  if (!run) return [];
  const { turns, tools, calls } = run;
  // Histories and replies seldom list the tools, so "0 tools" would mislead.
  const declared = tools.length > 0 ? count(tools.length, 'tool') : undefined;
  return [count(turns.length, 'turn'), declared, count(calls.length, 'call'), tokensIn(run)];
}

function errorText(items: readonly Item[], { run }: Subject, errors: readonly ItemProblem[]): string {
  const [first] = items;
  const requests = run?.requests ?? [];
  const refused = requests.findLastIndex(({ isRefused }) => isRefused);
  if (refused >= 0) return requests.length > 1 ? `Request ${refused + 1} failed` : 'The request failed';
  const status = errors.find(({ refusal }) => refusal)?.refusal?.status;
  // A framework's history is never sent as it is, so no provider can be said to refuse it.
  if (status && first?.kind !== 'history')
    return `${first?.format?.vendor.name ?? 'Every provider'} would answer ${status}`;
  return first?.kind === 'reply' && items.length === 1 ? 'Not usable as it is' : count(errors.length, 'error');
}

function verdictOn(items: readonly Item[], subject: Subject, problems: readonly ItemProblem[]): Verdict {
  const errors = problems.filter(isError);
  if (errors.length > 0) return { tone: 'error', text: errorText(items, subject, errors) };
  const warnings = problems.filter(({ severity }) => severity === 'warning').length;
  if (warnings > 0) return { tone: 'warning', text: count(warnings, 'warning') };
  if (problems.some(({ id }) => id.startsWith('unread/'))) return { tone: 'info', text: 'Not all was checked' };
  const last = items.at(-1);
  if (last?.kind === 'reply' && items.length <= 2)
    return { tone: 'fine', text: nextMove(last.reply).action === 'run' ? 'Ready to run' : 'Nothing to run' };
  return { tone: 'fine', text: last?.kind === 'history' ? 'No problem was found' : 'No rule is broken' };
}

/** `problems` are those of the subject, and those of the paste as a whole. */
export function headingOf(examined: Examined, subject: Subject, problems: readonly ItemProblem[]): Heading {
  const items = itemsOf(examined, subject);
  const item = mainItem(examined, subject);
  const facts = item ? factsOf(item, subject).flatMap((fact) => (fact ? clip(String(fact), 60) : [])) : [];
  return {
    title: item ? titleOf(item, items) : '',
    facts: facts.join(' · '),
    verdict: item?.kind === 'error' ? undefined : verdictOn(items, subject, problems),
  };
}
