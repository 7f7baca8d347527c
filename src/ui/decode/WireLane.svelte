<!-- @component One lane of Decode. A correction opens as a diff, and a translation has a model to choose. -->
<script lang="ts">
  import { currentModels } from '../../core/formats/models';
  import type { BasicFormat } from '../../core/formats/wire-format';
  import type { DecodeLane } from '../../views/decode/lane';
  import { store } from '../../workspace/store.svelte';
  import Badge from '../parts/Badge.svelte';
  import Lane from '../parts/Lane.svelte';
  import CodeMenu from './CodeMenu.svelte';
  import Diff from './Diff.svelte';
  import { selection } from './selection.svelte';

  const { item, format, content }: { item: number; format: BasicFormat; content: DecodeLane } = $props();

  const { label, isCorrected, remarks, problems, diff, model, path } = $derived(content);
  const { models } = $derived(store.workspace.decode);
  const { pointed } = $derived(selection);
  let showsWhole = $state(false);

  const setModel = (id: string): void => store.updateDecode({ models: { ...models, [format.id]: id } });
</script>

{#snippet changes()}<Diff label="What the correction changes" lines={diff ?? []} />{/snippet}

<Lane
  {format}
  {content}
  {remarks}
  {problems}
  followMarks
  pointed={pointed?.item === item ? pointed.path : undefined}
  onpoint={(at) => (selection.pointed = at && { item, path: at })}
  body={diff && !showsWhole ? changes : undefined}
>
  {#snippet status()}<Badge text={label} tone={isCorrected ? 'fine' : 'info'} />{/snippet}
  {#snippet actions()}
    {#if path !== undefined}<CodeMenu {format} {path} json={content.json} />{/if}
  {/snippet}
  {#snippet footer()}
    {#if model !== undefined}
      <label class="foot muted">
        Model
        <select class="field mono grow" value={model} onchange={(event) => setModel(event.currentTarget.value)}>
          {#each new Set([model, ...currentModels(format.vendor.models)]) as id (id)}<option>{id}</option>{/each}
        </select>
      </label>
    {:else if diff}
      <div class="foot">
        <button class="button small" onclick={() => (showsWhole = !showsWhole)}>
          {showsWhole ? 'Show the changes' : 'Show the whole request'}
        </button>
      </div>
    {/if}
  {/snippet}
</Lane>

<style>
  .foot {
    display: flex;
    gap: 6px;
    align-items: center;
    padding: 4px 12px;
    border-top: 1px solid var(--line);
  }

  select {
    min-height: 24px;
    padding-block: 0;
    color: var(--ink);
  }
</style>
