<!-- @component Draws a long list a page at a time, so that it is quick and yet all of it can be reached. -->
<script lang="ts" module>
  export const PAGE = 50;
</script>

<script lang="ts" generics="Item">
  import type { Snippet } from 'svelte';
  import { grouped } from '../../core/words';

  interface Props {
    items: readonly Item[];
    item: Snippet<[Item]>;
    /** Wraps the button for more, where a list item will not do. */
    around?: Snippet<[button: Snippet]>;
  }

  const { items, item, around }: Props = $props();

  let shown = $state(PAGE);
  const left = $derived(items.length - shown);

  function showMore({ currentTarget }: { currentTarget: HTMLElement }): void {
    // The button goes with the last page, and would take the focus with it.
    if (left <= PAGE) currentTarget.closest<HTMLElement>('[tabindex]')?.focus({ preventScroll: true });
    shown += PAGE;
  }
</script>

{#snippet button()}
  <button class="link" onclick={showMore}>
    {left > PAGE ? `Show ${PAGE} more of ${grouped(left)}` : `Show ${left} more`}
  </button>
{/snippet}

{#each items.slice(0, shown) as each, index (index)}{@render item(each)}{/each}
{#if left > 0}
  {#if around}{@render around(button)}{:else}<li>{@render button()}</li>{/if}
{/if}

<style>
  li {
    padding: 4px 12px;
  }
</style>
