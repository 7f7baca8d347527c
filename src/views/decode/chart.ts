import type { ItemProblem } from '../../core/decode/items';
import type { Run, RunRequest } from '../../core/decode/run/run';
import { count } from '../../core/words';
import { usageText } from './amounts';

/** One request in the chart of a run. */
export interface Bar {
  item: number;
  /** The last turn that it sent. */
  turn: number;
  input: number;
  cached: number;
  isEstimate: boolean;
  tone?: 'error' | 'warning';
  /** The same facts, in words. */
  text: string;
}

const MIN_BARS = 3;

export const requestUsage = ({ usage, tokens }: RunRequest): string =>
  usage ? usageText(usage) : `about ${count(tokens, 'token')} in (an estimate)`;

/** A problem at a turn belongs to the request whose reply made that turn, or else to the first that sent it. */
function tonesOf({ requests, turns }: Run, problems: readonly ItemProblem[]): Bar['tone'][] {
  let position = 0;
  const requestOfTurn = turns.map(({ role }, turn) => {
    const sent = role === 'assistant' ? turn - 1 : turn;
    while (position < requests.length - 1 && (requests[position]?.turn ?? 0) < sent) position++;
    return position;
  });
  const tones = requests.map(({ isRefused }): Bar['tone'] => (isRefused ? 'error' : undefined));
  for (const { severity, requests: named, turns: at = [] } of problems) {
    if (severity === 'info') continue;
    for (const request of named ?? at.map((turn) => requestOfTurn[turn] ?? 0)) tones[request] ??= severity;
  }
  return tones;
}

/** A short run has no chart. `problems` come worst first. */
export function barsOf(run: Run, problems: readonly ItemProblem[]): Bar[] {
  if (run.requests.length < MIN_BARS) return [];
  const tones = tonesOf(run, problems);
  return run.requests.map((request, position) => {
    const { item, turn, usage, tokens, isRefused, cacheBreak } = request;
    const tone = tones[position];
    const remarks = [
      isRefused && 'It failed.',
      cacheBreak && 'It does not extend the request before it.',
      tone && !isRefused && !cacheBreak && 'It has a problem.',
    ];
    return {
      ...{ item, turn, tone },
      input: usage?.input ?? tokens,
      cached: usage?.cached ?? 0,
      isEstimate: !usage,
      text: [`Request ${position + 1}: ${requestUsage(request)}.`, ...remarks].filter(Boolean).join(' '),
    };
  });
}
