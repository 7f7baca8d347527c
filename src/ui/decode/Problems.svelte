<!-- @component Every problem of the paste, grouped by cause. The first few show until the user asks for more. -->
<script lang="ts">
  import { SvelteSet } from 'svelte/reactivity';
  import { count } from '../../core/words';
  import type { ProblemGroup, ShownProblem } from '../../views/decode/problems';
  import ProblemRow from '../parts/ProblemRow.svelte';
  import { decoding } from './decoding.svelte';
  import FixButton from './FixButton.svelte';
  import { selection } from './selection.svelte';

  const { groups: given }: { groups: ProblemGroup[] } = $props();

  const opened = new SvelteSet<number>();
  let showsAll = $state(false);

  /** The error whose card is showing is not said twice. */
  const groups = $derived(
    given.filter(({ first, total }) => !(first.hasCard && total === 1 && first.item === decoding.detail?.error?.item)),
  );
  const few = $derived(decoding.detail?.error ? 1 : 3);
  const canFold = $derived(groups.length > few + 1 && decoding.subject?.overview.isLong);
  const shown = $derived(canFold && !showsAll ? groups.slice(0, few) : groups);

  function toggle(index: number): void {
    if (!opened.delete(index)) opened.add(index);
  }
</script>

{#snippet row(problem: ShownProblem, more = 0)}
  {const { severity, message, place, compare, refusal, source, formatName = 'Rule', index } = $derived(problem)}
  <ProblemRow
    {severity}
    {message}
    place={compare?.label ?? place}
    refusals={[{ name: formatName, refusal, source }]}
    onreveal={() => selection.goTo(problem)}
  >
    {#snippet action()}
      {#if more > 0}
        <button class="button small quiet" aria-expanded={opened.has(index)} onclick={() => toggle(index)}>
          {more} more like it
        </button>
      {/if}
      <FixButton {problem} />
    {/snippet}
  </ProblemRow>
{/snippet}

{#if groups.length > 0}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (what scrolls must be reachable by keyboard) -->
  <ul class="scroll" aria-label="Problems" tabindex="0">
    {#each shown as { first, others, total } (first.index)}
      {@render row(first, total - 1)}
      {#if opened.has(first.index)}
        {#each others as problem (problem.index)}{@render row(problem)}{/each}
        {const unlisted = $derived(total - 1 - others.length)}
        {#if unlisted > 0}<li class="muted more">And {count(unlisted, 'more problem')} with this cause.</li>{/if}
      {/if}
    {/each}
    {#if canFold}
      <li class="more">
        <button class="link" aria-expanded={showsAll} onclick={() => (showsAll = !showsAll)}>
          {showsAll ? 'Show fewer problems' : `Show ${count(groups.length - few, 'more problem')}`}
        </button>
      </li>
    {/if}
  </ul>
{/if}

<style>
  ul {
    max-height: 32dvh;
  }

  .more {
    padding: 3px 12px;
    font-size: 12px;
  }
</style>
