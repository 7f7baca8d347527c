<script lang="ts">
  import { deleteDraft, labelOf, listDrafts, type DraftEntry } from '../../workspace/drafts';
  import { store } from '../../workspace/store.svelte';
  import Badge from '../parts/Badge.svelte';
  import Dialog from '../parts/Dialog.svelte';
  import FileButton from '../parts/FileButton.svelte';

  const { onclose }: { onclose: () => void } = $props();

  const when = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

  /** Where storage is full or blocked, this tab still has the workspaces that it has had open. */
  async function list(): Promise<(Partial<DraftEntry> & Pick<DraftEntry, 'id' | 'title'>)[]> {
    const saved = await listDrafts().catch(() => []);
    const unsaved = store.storageFault ? store.opened.filter(({ id }) => !saved.some((entry) => entry.id === id)) : [];
    return [...unsaved.map(({ id, workspace }) => ({ id, ...labelOf(workspace) })), ...saved];
  }

  let drafts = $state.raw(list());
  let doomed = $state<string>();

  function open(id: string): void {
    onclose();
    if (id !== store.id) void store.openEarlier(id);
  }
</script>

<Dialog title="Workspaces" {onclose}>
  <div class="toolbar">
    <p class="muted grow">
      Saved in this browser as you type, without secrets. A link, an example or a lesson opens beside your work, never
      over it.
    </p>
    <FileButton label="Open a workspace file" onopen={onclose} />
  </div>
  {#await drafts then entries}
    <ul>
      {#each entries as { id, title, about, savedAt, content } (id)}
        <li>
          <div class="label grow">
            <button class="link one-line" onclick={() => open(id)}>{title}</button>
            {#if about}<span class="muted one-line">{about}</span>{/if}
          </div>
          {#if savedAt}<span class="muted">{when.format(savedAt)}</span>{/if}
          {#if id === store.id}
            <Badge text="Open" />
          {:else if content}
            <button
              class="button small"
              onclick={() => (doomed === id ? (drafts = deleteDraft(content).then(list)) : (doomed = id))}
            >
              {doomed === id ? 'Delete for good' : 'Delete'}
            </button>
          {/if}
        </li>
      {:else}
        <li class="muted">Nothing is saved yet. Your first edit will be.</li>
      {/each}
    </ul>
  {/await}
</Dialog>

<style>
  li {
    display: flex;
    gap: 10px;
    align-items: center;
    min-height: 38px;
    border-top: 1px solid var(--line);
  }

  .label {
    display: grid;
    padding-block: 4px;
  }

  .link {
    min-height: 24px;
  }
</style>
