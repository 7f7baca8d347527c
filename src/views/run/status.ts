import type { Step } from '../../core/loop/steps';
import type { Severity } from '../../core/model/problem';
import { grouped } from '../../core/words';
import { STEPS } from './steps';

export interface Status {
  tone: Severity | 'fine';
  text: string;
}

const ENDINGS: Record<Extract<Step, { kind: 'answer' }>['ending'], Status> = {
  answered: { tone: 'fine', text: 'Answered' },
  halted: { tone: 'warning', text: 'Stopped' },
  limit: { tone: 'warning', text: 'Round limit' },
};

export function statusOf(step: Step): Status | undefined {
  if (step.kind === 'answer') return ENDINGS[step.ending];
  if (step.kind !== 'reply') return step.record?.edited ? { tone: 'warning', text: 'Edited' } : undefined;
  const { status } = step.exchange;
  if (!step.failure) return { tone: 'fine', text: String(status) };
  if (status === 0) return { tone: 'error', text: 'No reply' };
  return { tone: 'error', text: status === 200 ? '200, failed' : String(status) };
}

/** The line above a step. A request has none, so that its path shows. The mock's time would say nothing of a provider. */
export function captionOf(step: Step): string | undefined {
  if (step.kind === 'request') return undefined;
  if (step.kind !== 'reply') return STEPS[step.kind].title;
  if (step.record?.edited) return 'Edited reply';
  const { live, ms, firstEventMs } = step.exchange;
  if (!live || ms === undefined) return step.events ? 'Streamed reply' : 'Reply';
  return firstEventMs === undefined
    ? `${grouped(ms)} ms`
    : `${grouped(firstEventMs)} ms to first event, ${grouped(ms)} ms in all`;
}
