import type { Step } from '../../core';

/** The loop's steps in order, each with the reason that it exists. */
export const STEPS: Record<Step['kind'], { title: string; why: string }> = {
  request: {
    title: 'Request',
    why: 'The API remembers nothing, so every request carries the tools and the whole conversation.',
  },
  reply: { title: 'Reply', why: 'The model runs nothing itself. It answers, or it asks you to call a tool.' },
  normalise: {
    title: 'Normalise',
    why: 'Each API puts the call somewhere else. Find it, parse it, and the rest of your code sees one type.',
  },
  validate: {
    title: 'Validate',
    why: 'Arguments are a stranger’s input. Check them against the schema before anything runs.',
  },
  run: { title: 'Run tool', why: 'Now your own code does the work. Whatever happens, each call ends in a result.' },
  result: {
    title: 'Send result',
    why: 'Append the model’s own turn untouched, then one result for each call, tied to it by id.',
  },
  answer: { title: 'Answer', why: 'The loop ends when a reply has no call, or when it cannot or may not go on.' },
};

export const STEP_KINDS = Object.keys(STEPS) as Step['kind'][];

/** For a control that is about to leave the page, so that the keyboard keeps its place. */
export const focusNextStep = (): void => document.getElementById('next-step')?.focus({ preventScroll: true });
