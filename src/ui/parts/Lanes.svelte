<!-- @component The lanes side by side or, where there is no room, one at a time. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { BasicFormat } from '../../core/formats/wire-format';
  import { shownLanes } from './lanes.svelte';
  import Segmented from './Segmented.svelte';

  const { lane }: { lane: Snippet<[BasicFormat]> } = $props();
  const { formats, current } = $derived(shownLanes);
</script>

{#if formats.length > 1}
  <div class="picker">
    <Segmented
      label="Lane"
      options={formats.map(({ id, name }) => [id, name])}
      value={current?.id ?? ''}
      onchange={(id) => shownLanes.prefer(id)}
    />
  </div>
{/if}
<div class="lanes">
  {#each formats as format (format.id)}
    <section class={['card', { current: format === current }]} aria-label={format.name} style:--lane={format.colour}>
      {@render lane(format)}
    </section>
  {/each}
</div>

<style>
  .picker {
    display: none;
  }

  .lanes {
    display: grid;
    flex: 1 0 360px;
    grid-template-rows: auto auto minmax(0, 1fr) auto;
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-flow: column;
    column-gap: var(--gap);
    min-height: 0;
  }

  /* The lanes share their rows, so that their footers line up. */
  section {
    display: grid;
    grid-row: span 4;
    grid-template: subgrid / minmax(0, 1fr);
    border-top: 3px solid var(--lane);
  }

  @container results (width < 700px) {
    .picker {
      display: grid;
    }

    section:not(.current) {
      display: none;
    }
  }

  @media (width < 860px) {
    .lanes {
      flex: none;
    }
  }
</style>
