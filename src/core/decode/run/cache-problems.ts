import type { Problem } from '../../model/problem';
import { count, grouped } from '../../words';
import type { ItemProblem } from '../items';
import type { Told } from './gather';
import type { RunRequest } from './run';

/** Providers cache no prefix that is shorter than this. */
const MIN_CACHED_TOKENS = 1024;

interface Miss extends Pick<Problem, 'id' | 'severity' | 'path'> {
  /** Misses with the same cause make one problem. */
  cause: string;
  message: string;
}

const inputOf = ({ usage, tokens }: RunRequest): number => usage?.input ?? tokens;

/** Whether the usage shows that most of what the request before it sent was paid for again. */
function missedCache(request: RunRequest, previous: RunRequest): boolean {
  const cached = request.usage?.cached;
  const reusable = Math.min(inputOf(previous), inputOf(request));
  return cached !== undefined && reusable >= MIN_CACHED_TOKENS && cached < reusable / 2;
}

const describeUsage = ({ usage }: RunRequest): string =>
  usage?.cached === undefined
    ? ''
    : ` Of its ${count(usage.input, 'input token')}, ${grouped(usage.cached)} came from the cache.`;

function missOf(request: RunRequest, previous: RunRequest, number: number, told?: Told): Miss | undefined {
  const { cacheBreak } = request;
  const hasMissed = missedCache(request, previous);
  const usage = describeUsage(request);
  if (cacheBreak) {
    const lead = hasMissed
      ? 'missed the cache'
      : `does not extend request ${number - 1}, so a cached prefix breaks here`;
    return {
      id: 'run/cache-break',
      severity: hasMissed ? 'warning' : 'info',
      cause: `${hasMissed} ${cacheBreak.area} ${cacheBreak.subject}`,
      message: `Request ${number} ${lead}. ${cacheBreak.message}${usage}`,
      path: cacheBreak.after,
    };
  }
  if (!hasMissed || !previous.usage?.cached || !told?.change) return undefined;
  const [setting] = told.telling.isSequel ? [] : told.change.differences;
  const reason = setting
    ? `It only adds turns, but some settings are part of the cache too. ${setting.message}`
    : 'Nothing in it changed but the new turns, so the request is not the cause. The cache may have expired.';
  const message = `Request ${number} missed the cache. ${reason}${usage}`;
  return { id: 'run/cache-miss', severity: 'info', cause: setting?.subject ?? '', message, path: setting?.after };
}

/** Where the cached prefix breaks and why, beside what the usage says. `told` has the same order as `requests`. */
export function cacheProblems(requests: readonly RunRequest[], told: readonly Told[]): ItemProblem[] {
  const byCause = new Map<string, ItemProblem & { requests: number[] }>();
  requests.forEach((request, index) => {
    const previous = requests[index - 1];
    const miss = previous && !previous.isRefused && missOf(request, previous, index + 1, told[index]);
    if (!miss) return;
    const { cause, ...found } = miss;
    const problem = byCause.get(cause) ?? { ...found, item: request.item, requests: [] };
    problem.requests.push(index);
    byCause.set(cause, problem);
  });
  return [...byCause.values()].map((problem) => {
    const more = problem.requests.length - 1;
    return more > 0
      ? { ...problem, message: `${problem.message} It happens again in ${count(more, 'later request')}.` }
      : problem;
  });
}
