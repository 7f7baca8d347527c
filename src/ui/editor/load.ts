type MonacoModule = typeof import('./monaco');

let loading: Promise<MonacoModule | undefined> | undefined;

const afterPaint = (): Promise<void> => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 50)));

async function load(): Promise<MonacoModule | undefined> {
  await afterPaint();
  void import('../fonts.css').catch(() => undefined);
  // If Monaco does not come, the plain fields go on working.
  return import('./monaco').catch(() => undefined);
}

/** Monaco is many times the size of the rest of the page, so it is fetched only once the page has painted. */
export const loadMonaco = (): Promise<MonacoModule | undefined> => (loading ??= load());
