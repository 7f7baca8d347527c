/** The keys that a lesson is pointing at. Their lines light up in every lane. */
export const spotlight = $state<{ keys: readonly string[] }>({ keys: [] });

/** On a phone the lanes start below the screen. The page is not moved while the learner is typing. */
export function scrollPageTo(line: Element | null): void {
  const isTyping = document.activeElement?.closest('input, textarea, .monaco-editor');
  if (!line || isTyping) return;
  const { top, bottom } = line.getBoundingClientRect();
  // The lesson's own words cover the top of a page that has been scrolled.
  const isAbove = scrollY > 0 && top < innerHeight / 3;
  if (isAbove || bottom > innerHeight) line.scrollIntoView({ block: 'center' });
}
