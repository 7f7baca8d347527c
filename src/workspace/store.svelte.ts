import { readLocal, writeLocal } from '../storage/local';
import { live } from '../transport/settings.svelte';
import { Autosave, newId, type Slot } from './autosave';
import { loadDraft } from './drafts';
import { ORDER_STATUS } from './examples';
import { fromFragment, isStateFragment } from './link';
import { createWorkspace, UnreadableError, type Setup, type View, type Workspace } from './workspace';

const LATEST_KEY = 'toolwire.latest';

/** What each entry of the browser's history remembers. */
interface Visit {
  id: string;
  view: View;
}

const currentVisit = (): Visit | undefined => (history.state as Visit | null) ?? undefined;

async function workspaceFromUrl(): Promise<Workspace | undefined> {
  const { hash } = location;
  if (isStateFragment(hash)) return fromFragment(hash);
  return hash.startsWith('#lesson') ? (await import('../lessons/links')).fromLessonFragment(hash) : undefined;
}

/** The open workspace, and how it moves through drafts, links and the browser's history. */
class Store {
  workspace: Workspace = $state.raw(createWorkspace({ setup: ORDER_STATUS }));
  /** Changes when another workspace takes this one's place, so that derived state starts afresh. */
  generation = $state(0);
  notice = $state<string>();
  storageFault = $state<string>();

  #slot: Slot = { id: newId(), revision: 0, workspace: this.workspace };
  readonly #slots = new Map<string, Slot>();
  readonly #autosave = new Autosave({
    keys: () => live.keys,
    onFork: (slot) => {
      this.#slots.set(slot.id, slot);
      if (slot === this.#slot) this.#record('replace');
    },
    onResult: (error) => {
      this.#markAsLatest();
      const reason = error instanceof DOMException && error.name === 'QuotaExceededError' ? 'full' : 'blocked';
      this.storageFault =
        error === undefined
          ? undefined
          : `This browser's storage is ${reason}, so your work is not being saved. Use Share to keep it.`;
    },
  });

  get id(): string {
    return this.#slot.id;
  }

  /** The workspaces that this tab has had open, newest first. They are here even where storage is blocked. */
  get opened(): Slot[] {
    return [...new Set(this.#slots.values())].reverse();
  }

  async start(): Promise<void> {
    addEventListener('popstate', () => void this.#follow());
    addEventListener('beforeunload', (event) => {
      if (this.#autosave.isBehind) event.preventDefault();
    });
    await this.#follow(true);
  }

  update(change: Partial<Workspace>): void {
    this.#slot.workspace = this.workspace = { ...this.workspace, ...change };
    // The link in the address bar no longer shows this state.
    if (location.hash) this.#record('replace');
    this.#autosave.request(this.#slot);
  }

  updateSetup(change: Partial<Setup>): void {
    const { setup, run } = this.workspace;
    // A run that has steps keeps the setup that they were made with, so that it stays readable.
    const hasSteps = run.step > 0 || Object.keys(run.tape).length > 0;
    this.update({ setup: { ...setup, ...change }, run: hasSteps ? { ...run, setup: run.setup ?? setup } : run });
  }

  updateSwitches(change: Partial<Setup['switches']>): void {
    this.updateSetup({ switches: { ...this.workspace.setup.switches, ...change } });
  }

  updateDecode(change: Partial<Workspace['decode']>): void {
    this.update({ decode: { ...this.workspace.decode, ...change } });
  }

  show(view: View): void {
    if (view === this.workspace.view) return;
    this.#record('push', view);
    this.update({ view });
  }

  /** Opens another workspace. This one stays in the list of earlier ones, and Back returns to it. */
  open(workspace: Workspace): void {
    this.#enter({ id: newId(), revision: 0, workspace });
    this.#record('push');
    this.#autosave.request(this.#slot);
  }

  /** Puts a copy of this workspace among the earlier ones, before something in it is replaced. */
  keepCopy(): void {
    const copy = { id: newId(), revision: 0, workspace: this.workspace };
    this.#slots.set(copy.id, copy);
    this.#autosave.request(copy);
  }

  /** Swaps the contents in place, for state that holds nothing of the user's. */
  replace(workspace: Workspace): void {
    this.#enter(Object.assign(this.#slot, { workspace }));
    this.#record('replace');
    this.#autosave.request(this.#slot);
  }

  async openEarlier(id: string): Promise<void> {
    const slot = await this.#attempt(() => this.#slotFor(id));
    if (!slot) return;
    this.#enter(slot);
    this.#record('push');
  }

  #enter(slot: Slot): void {
    this.#slots.delete(slot.id);
    this.#slots.set(slot.id, (this.#slot = slot));
    this.workspace = slot.workspace;
    this.generation++;
    this.#markAsLatest();
    // What was just opened may be a stranger's, so it is never one click from a paid request.
    live.enabled = false;
  }

  /** A new tab starts from the workspace last on screen, which need not be the one last saved. */
  #markAsLatest(): void {
    if (this.#slot.revision > 0) writeLocal(LATEST_KEY, this.#slot.id);
  }

  #record(how: 'push' | 'replace', view = this.workspace.view, url = location.pathname + location.search): void {
    history[`${how}State`]({ id: this.#slot.id, view } satisfies Visit, '', url);
  }

  async #slotFor(id: string | undefined): Promise<Slot | undefined> {
    if (id === undefined) return undefined;
    if (this.#slots.has(id)) return this.#slots.get(id);
    const draft = await loadDraft(id);
    if (draft?.isMasked) this.notice = 'Secrets are never saved, so those in this workspace now read `REDACTED`.';
    return draft && { id, revision: draft.revision, workspace: draft.workspace };
  }

  async #attempt<Result>(load: () => Promise<Result>): Promise<Result | undefined> {
    try {
      return await load();
    } catch (error) {
      if (error instanceof UnreadableError) this.notice = `${error.message} Your own work is as it was.`;
      else this.#autosave.hooks.onResult(error);
      return undefined;
    }
  }

  /** Shows what the browser's current history entry stands for. */
  async #follow(isFirst = false): Promise<void> {
    const visit = currentVisit();
    const known = await this.#attempt(() => this.#slotFor(visit?.id));
    if (known && visit) {
      if (known !== this.#slot) this.#enter(known);
      this.#slot.workspace = this.workspace = { ...known.workspace, view: visit.view };
      return;
    }
    const linked = await this.#attempt(workspaceFromUrl);
    // A new tab starts from a copy of the latest draft, so that it cannot overwrite the tab that has it open.
    const workspace =
      linked ?? (isFirst ? (await this.#attempt(() => this.#slotFor(readLocal(LATEST_KEY))))?.workspace : undefined);
    if (workspace ?? isFirst) this.#enter({ id: newId(), revision: 0, workspace: workspace ?? this.workspace });
    this.#record('replace', this.workspace.view, linked && location.href);
  }
}

export const store = new Store();
