import { inlineJson } from '../../core/json/print';
import { asText } from '../../core/json/value';
import { isFailure } from '../../core/loop/calls';
import type { ReplyStep, RunStep, Step } from '../../core/loop/steps';
import type { Usage } from '../../core/model/reply';
import { clip, count, grouped } from '../../core/words';
import { usageText } from '../decode/amounts';

const MAX_RESULT_LENGTH = 120;

export interface RunSummary {
  facts: [label: string, text: string][];
  /** Each call that was answered, with the place of its step. */
  calls: { index: number; name: string; outcome: string; hasFailed: boolean }[];
}

export const tokensText = (usage: Usage, isReal: boolean): string => `${usageText(usage)}${isReal ? '' : ' (made up)'}`;

const sum = (amounts: readonly (number | undefined)[]): number =>
  amounts.reduce<number>((total, amount = 0) => total + amount, 0);

const callsOf = ({ outcomes }: RunStep, index: number): RunSummary['calls'] =>
  outcomes.map((outcome) => ({
    index,
    name: asText(outcome.name),
    outcome: clip(inlineJson(outcome.error ?? outcome.result ?? null), MAX_RESULT_LENGTH),
    hasFailed: isFailure(outcome),
  }));

/** What a lane's steps came to. Time is given only where a real server took it. */
export function summarise(steps: readonly Step[]): RunSummary {
  const replies = steps.filter((step): step is ReplyStep => step.kind === 'reply');
  const calls = steps.flatMap((step, index) => (step.kind === 'run' ? callsOf(step, index) : []));
  const failed = calls.filter(({ hasFailed }) => hasFailed).length;
  const retries = sum(replies.map(({ record }) => record?.retried?.length));
  const usages = replies.flatMap(({ reply }) => reply?.usage ?? []);
  const usage = { input: sum(usages.map(({ input }) => input)), output: sum(usages.map(({ output }) => output)) };
  const isLive = replies.every(({ exchange }) => exchange.live);
  const facts: RunSummary['facts'] = [
    ['Requests', `${replies.length}${retries > 0 ? `, and ${count(retries, 'retry', 'retries')}` : ''}`],
    ['Calls', `${calls.length}${failed > 0 ? `, of which ${failed} failed` : ''}`],
  ];
  if (usages.length > 0) facts.push(['Usage', tokensText(usage, isLive)]);
  if (isLive) facts.push(['Waiting', `${grouped(sum(replies.map(({ exchange }) => exchange.ms)))} ms`]);
  return { facts, calls };
}
