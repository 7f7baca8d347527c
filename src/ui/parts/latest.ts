/** Runs one job at a time. Of the inputs that come meanwhile, only the last is run next. */
export function latestOnly<Input>(job: (input: Input) => Promise<void>): (input: Input) => void {
  let waiting: { input: Input } | undefined;
  let isRunning = false;

  async function drain(): Promise<void> {
    isRunning = true;
    try {
      for (let next = waiting; next; next = waiting) {
        waiting = undefined;
        await job(next.input);
      }
    } finally {
      isRunning = false;
    }
  }

  return (input) => {
    waiting = { input };
    if (!isRunning) void drain();
  };
}
