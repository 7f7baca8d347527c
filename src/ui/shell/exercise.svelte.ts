import { untrack } from 'svelte';
import { attemptOf } from '../../lessons/attempt';
import type { Page } from '../../lessons/lesson';
import { store } from '../../workspace/store.svelte';
import { definition } from '../define/definition.svelte';
import { currentRun } from '../run/run.svelte';

interface Exercise {
  answer: string;
  readonly isDone: boolean;
}

/** Checks the page's exercise again whenever the learner's work changes. Call it while a component is set up. */
export function watchExercise(page: () => Page | undefined): Exercise {
  let answer = $state('');
  let passed = $state.raw<Page>();

  $effect(() => {
    const shown = page();
    if (!shown?.check) return;
    const { check, step } = shown;
    const run = step === undefined ? undefined : untrack(currentRun).snapshot;
    let isLatest = true;
    void attemptOf({ setup: store.workspace.setup, definition: definition.good, run, answer }).then((attempt) => {
      if (isLatest) passed = check(attempt) ? shown : undefined;
    });
    return () => (isLatest = false);
  });

  return {
    get answer() {
      return answer;
    },
    set answer(text) {
      answer = text;
    },
    get isDone() {
      return passed !== undefined && passed === page();
    },
  };
}
