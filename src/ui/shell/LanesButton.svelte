<script lang="ts">
  import Columns3 from '@lucide/svelte/icons/columns-3';
  import { FORMAT_LIST } from '../../core/formats/list';
  import { store } from '../../workspace/store.svelte';
  import { shownLanes } from '../parts/lanes.svelte';
  import Popover from '../parts/Popover.svelte';

  const isInLesson = $derived(store.workspace.lesson !== undefined);

  $effect(() => void shownLanes.load());
</script>

<Popover label="Lanes">
  {#snippet button()}<Columns3 size={15} /><span class="wide-only">Lanes</span>{/snippet}
  {#each FORMAT_LIST as { id, name } (id)}
    {const isShown = $derived(shownLanes.ids.includes(id))}
    <label>
      <input
        type="checkbox"
        checked={isShown}
        disabled={isInLesson || (isShown && shownLanes.ids.length === 1)}
        onchange={(event) => shownLanes.toggle(id, event.currentTarget.checked)}
      />{name}
    </label>
  {/each}
  <p class="muted">
    {isInLesson ? 'A lesson keeps the lanes that it talks about.' : 'A hidden lane checks nothing and sends nothing.'}
  </p>
</Popover>

<style>
  p {
    padding: 4px 10px 6px;
  }
</style>
