/** The keys that a lesson is pointing at. Their lines light up in every lane. */
export const spotlight = $state<{ keys: readonly string[] }>({ keys: [] });

/** On a phone the lanes start below the screen. The page is not moved while the learner is typing. */
export function scrollPageTo(line: Element | null): void {
  const isTyping = document.activeElement?.closest('input, textarea, .monaco-editor');
  if (line && !isTyping && line.getBoundingClientRect().bottom > innerHeight) line.scrollIntoView({ block: 'center' });
}
