/** For a control that is about to leave the page, so that the keyboard keeps its place. */
export const focusNextStep = (): void => document.getElementById('next-step')?.focus({ preventScroll: true });
