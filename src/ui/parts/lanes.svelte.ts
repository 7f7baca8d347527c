import { FIRST_FORMATS, FORMAT_IDS, loadBasics } from '../../core/formats/list';
import type { BasicFormat } from '../../core/formats/wire-format';
import type { Format } from '../../core/model/tool';
import { store } from '../../workspace/store.svelte';

/** The lanes on screen. A format's code is fetched when its lane is first asked for. */
class ShownLanes {
  /** The lane that shows where there is room for only one. */
  #preferred = $state<Format>();
  #loaded = $state.raw(FIRST_FORMATS);

  readonly ids: readonly Format[] = $derived(store.workspace.lanes);
  readonly formats = $derived(this.#loaded.filter(({ id }) => this.ids.includes(id)));

  get current(): BasicFormat | undefined {
    return this.formats.find(({ id }) => id === this.#preferred) ?? this.formats[0];
  }

  prefer(id: Format): void {
    this.#preferred = id;
  }

  toggle(id: Format, isShown: boolean): void {
    store.update({ lanes: FORMAT_IDS.filter((other) => (other === id ? isShown : this.ids.includes(other))) });
    if (isShown) this.prefer(id);
  }

  async load(): Promise<void> {
    if (this.formats.length === this.ids.length) return;
    try {
      this.#loaded = await loadBasics([...this.ids, ...this.#loaded.map(({ id }) => id)]);
    } catch {
      store.notice = 'A lane could not be loaded. Check the connection and reload.';
    }
  }
}

export const shownLanes = new ShownLanes();
