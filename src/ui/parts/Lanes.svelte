<!-- @component The lanes side by side. More than three may scroll sideways, and a narrow page shows one at a time. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { BasicFormat } from '../../core/formats/wire-format';
  import { shownLanes } from './lanes.svelte';
  import Segmented from './Segmented.svelte';

  const { lane }: { lane: Snippet<[BasicFormat]> } = $props();
  const { formats, current } = $derived(shownLanes);
  let row: HTMLElement;

  function scrollToCurrent(): void {
    const section = formats.length > 3 && current ? row.children[formats.indexOf(current)] : undefined;
    if (section instanceof HTMLElement)
      row.scrollLeft = section.offsetLeft - (row.clientWidth - section.offsetWidth) / 2;
  }

  $effect(scrollToCurrent);
</script>

{#if formats.length > 1}
  <!-- A click on the lane that is chosen already changes nothing, but must still bring it back. -->
  <div class="picker" data-lanes={formats.length} role="presentation" onclick={scrollToCurrent}>
    <Segmented
      label="Lane"
      options={formats.map(({ id, name }) => [id, name])}
      value={current?.id ?? ''}
      onchange={(id) => shownLanes.prefer(id)}
    />
  </div>
{/if}
<div bind:this={row} class="lanes" style:--indent-cut={formats.length > 3 ? 0.5 : 0}>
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
    position: relative;
    display: grid;
    flex: 1 0 330px;
    grid-template-rows: auto auto minmax(0, 1fr) auto;
    grid-auto-columns: minmax(min(240px, 32%), 1fr);
    grid-auto-flow: column;
    column-gap: var(--gap);
    min-height: 0;
    overflow-x: auto;
  }

  /* The lanes share their rows, so that their footers line up. */
  section {
    display: grid;
    grid-row: span 4;
    grid-template: subgrid / minmax(0, 1fr);
    border-top: 3px solid var(--lane);
  }

  /* Four lanes and their gaps take 990px, and five take 1240px. */
  @container results (width < 990px) {
    [data-lanes='4'] {
      display: grid;
    }
  }

  @container results (width < 1240px) {
    [data-lanes='5'] {
      display: grid;
    }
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
