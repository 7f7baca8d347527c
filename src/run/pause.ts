const MAX_TASK_MS = 25;

/** Makes a function for long work to call often. Now and then it waits, so that the page can draw and take input. */
export function pauser(): () => Promise<void> {
  let started = performance.now();
  return async () => {
    if (performance.now() - started < MAX_TASK_MS) return;
    await new Promise((resolve) => setTimeout(resolve));
    started = performance.now();
  };
}
