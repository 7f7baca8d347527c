/** What shows below Run's settings, once the user has chosen. */
export const side = $state<{ pane?: 'loop' | 'handlers'; line?: number }>({});

export function showHandlers(line: number): void {
  side.pane = 'handlers';
  side.line = line;
}
