// The page shows before its code has come. What the user does in that time is held, and done again afterwards.

type Field = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

const STARTING = 'toolwire:starting';

/** Gives a function that brings a field back to how it is now, and tells the page's code of the edit. */
function remember(field: Field): () => void {
  const { value, checked } = field as HTMLInputElement;
  return () => {
    Object.assign(field, { value, checked });
    for (const type of ['input', 'change']) field.dispatchEvent(new Event(type, { bubbles: true }));
  };
}

/** Giving a field its text moves the caret to the end. */
function rememberCaret(): () => void {
  const field = document.activeElement as HTMLInputElement;
  const { selectionStart, selectionEnd, scrollTop } = field;
  return () => typeof selectionStart === 'number' && Object.assign(field, { selectionStart, selectionEnd, scrollTop });
}

export function holdInput(): void {
  const edited = new Set<Field>();
  const pressed: HTMLElement[] = [];
  const holding = new AbortController();
  const options = { signal: holding.signal };

  function holdPress(event: Event): void {
    const button = (event.target as Element).closest('button');
    if (!button) return;
    event.preventDefault();
    // Someone who presses again because nothing happened does not mean to undo the first press.
    if (pressed.at(-1) !== button) pressed.push(button);
  }

  function release(): void {
    holding.abort();
    const edits = [...edited].filter((field) => !field.matches('[type=radio]:not(:checked)')).map(remember);
    edits.push(rememberCaret());
    // By the next microtask the code has started, and has put its own values in the fields.
    queueMicrotask(() => edits.forEach((edit) => edit()));
    // A button such as Copy acts on what the edits lead to.
    for (const button of pressed) setTimeout(() => button.click());
  }

  addEventListener('input', ({ target }) => edited.add(target as Field), options);
  addEventListener('click', holdPress, options);
  addEventListener(STARTING, release, options);
}

/** Runs `start`, which brings the page to life, and then does again what was held. */
export function releaseInput(start: () => void): void {
  dispatchEvent(new Event(STARTING));
  start();
}
