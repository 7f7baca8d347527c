import { saveDraft } from './drafts';
import { isLarge, type Workspace } from './workspace';

const LARGE_PAUSE_MS = 400;

/** One workspace that this tab has had open, secrets and all. */
export interface Slot {
  id: string;
  revision: number;
  workspace: Workspace;
}

export const newId = (): string => crypto.getRandomValues(new Uint32Array(2)).join('-');

export interface AutosaveHooks {
  keys(): readonly string[];
  /** The slot has a new id, because another tab is writing to its old one. */
  onFork(slot: Slot): void;
  onResult(error?: unknown): void;
}

/** Saves each change at once, one write at a time, so that a crash or a reload loses nothing. */
export class Autosave {
  readonly #waiting = new Set<Slot>();
  #isSaving = false;
  /** A small save ends within a moment, so only a large one is worth holding the page for. */
  #isSavingLarge = false;

  constructor(readonly hooks: AutosaveHooks) {}

  /** Whether leaving the page now would lose a change. */
  get isBehind(): boolean {
    return this.#isSavingLarge;
  }

  request(slot: Slot): void {
    this.#waiting.add(slot);
    this.#isSavingLarge ||= isLarge(slot.workspace);
    if (!this.#isSaving) void this.#drain();
  }

  async #drain(): Promise<void> {
    this.#isSaving = true;
    for (const slot of this.#waiting) {
      if (isLarge(slot.workspace)) await new Promise((resolve) => setTimeout(resolve, LARGE_PAUSE_MS));
      this.#waiting.delete(slot);
      await this.#save(slot).then(
        () => this.hooks.onResult(),
        (error: unknown) => this.hooks.onResult(error ?? 'unknown'),
      );
    }
    this.#isSaving = this.#isSavingLarge = false;
  }

  async #save(slot: Slot): Promise<void> {
    const { redactSoon } = await import('../workers/background');
    const redacted = await redactSoon(slot.workspace, this.hooks.keys(), { signatures: false });
    const revision = await saveDraft(slot.id, slot.revision, redacted);
    if (revision === undefined) {
      Object.assign(slot, { id: newId(), revision: 0 });
      this.hooks.onFork(slot);
      return this.#save(slot);
    }
    slot.revision = revision;
  }
}
