<script lang="ts">
  import { deleteDrafts, listDrafts, type DraftEntry } from '../../workspace/draft-list';
  import { labelOf, withDistinctTitles, type Label } from '../../workspace/labels';
  import { store } from '../../workspace/store.svelte';
  import Badge from '../parts/Badge.svelte';
  import Dialog from '../parts/Dialog.svelte';
  import FileButton from '../parts/FileButton.svelte';

  const { onclose }: { onclose: () => void } = $props();

  const when = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

  type Row = Label & Partial<DraftEntry> & { id: string; isShown: boolean };

  /** Where storage is full or blocked, this tab still has the workspaces that it has had open. */
  async function list(): Promise<Row[]> {
    const saved = await listDrafts(store).catch(() => []);
    const unsaved = store.unsaved.map(({ id, workspace }) => ({ id, ...labelOf(workspace), isShown: id === store.id }));
    return withDistinctTitles<Row>([...unsaved, ...saved.filter(({ id }) => !unsaved.some((row) => row.id === id))]);
  }

  let drafts = $state.raw(list());
  let doomed = $state<string>();

  function open(id: string, isShown: boolean): void {
    onclose();
    if (!isShown) void store.openEarlier(id);
  }
</script>

<Dialog title="Workspaces" {onclose}>
  <div class="toolbar">
    <p class="muted grow">
      Saved in this browser as you type, without API keys or cookies. A link, an example or a lesson opens beside your
      work, never over it.
    </p>
    <FileButton label="Open a workspace file" onopen={onclose} />
  </div>
  {#await drafts then entries}
    <ul>
      {#each entries as { id, title, about, savedAt, content, isShown } (id)}
        <li>
          <div class="label grow">
            <button class="link one-line" onclick={() => open(id, isShown)}>{title}</button>
            {#if about}<span class="muted one-line">{about}</span>{/if}
          </div>
          <span class="muted">{savedAt ? when.format(savedAt) : 'Not saved'}</span>
          {#if isShown}
            <Badge text="Open" />
          {:else if content}
            <button
              class="button small"
              onclick={() => (doomed === id ? (drafts = deleteDrafts(content).then(list)) : (doomed = id))}
            >
              {doomed === id ? 'Delete permanently' : 'Delete'}
            </button>
          {/if}
        </li>
      {:else}
        <li class="muted">Nothing is saved yet. Saving starts with your first edit.</li>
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
