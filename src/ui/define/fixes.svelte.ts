import { applyTextEdits } from '../../core/text/apply-edits';
import type { TextEdit } from '../../core/text/text-edits';
import type { DefineProblem, Definition } from '../../views/define/describe';
import { store } from '../../workspace/store.svelte';
import { definition } from './definition.svelte';

const presentText = (): string => store.workspace.setup.tools;

/** The second click of a double click lands on whatever has taken the first button's place. */
const isSecondClick = (event: MouseEvent): boolean => event.detail > 1;

/** Applies fixes to the editor's text, and takes them back one step at a time. */
export class Fixes {
  isBusy = $state(false);
  /** The text before and after each fix since the user last typed. */
  #steps = $state.raw<{ before: string; after: string }[]>([]);
  #wasUndo = false;

  constructor(readonly onchange: () => void) {}

  get canUndo(): boolean {
    return this.#steps.at(-1)?.after === presentText();
  }

  apply(event: MouseEvent, edits: readonly TextEdit[]): void {
    const start = this.#startFor(event);
    if (start) this.#commit(start.text, applyTextEdits(start.text, edits));
  }

  async applyAll(event: MouseEvent, problems: readonly DefineProblem[]): Promise<void> {
    const start = this.#startFor(event);
    if (!start) return;
    this.isBusy = true;
    try {
      const { fixAll } = await import('../../views/define/fix-all');
      this.#commit(start.text, await fixAll(start, problems, (text) => definition.tryText(text)));
    } finally {
      this.isBusy = false;
    }
  }

  undo(event: MouseEvent): void {
    if (isSecondClick(event) && !this.#wasUndo) return;
    this.#wasUndo = true;
    store.updateSetup({ tools: this.#steps.at(-1)?.before ?? presentText() });
    this.#steps = this.#steps.slice(0, -1);
    if (!this.canUndo) this.onchange();
  }

  /** A fix's edits are offsets into the text that was read, which typing may have overtaken. */
  #startFor(event: MouseEvent): Definition | undefined {
    const { good } = definition;
    return isSecondClick(event) || this.isBusy || good?.text !== presentText() ? undefined : good;
  }

  #commit(before: string, after: string): void {
    if (before !== presentText() || after === before) return;
    this.#steps = [...(this.canUndo ? this.#steps : []), { before, after }];
    this.#wasUndo = false;
    store.updateSetup({ tools: after });
    this.onchange();
  }
}
