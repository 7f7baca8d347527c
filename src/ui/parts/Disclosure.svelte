<!-- @component A `details` whose content is drawn only while it is open. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  const { summary, children }: { summary: string; children: Snippet } = $props();
  let open = $state(false);
</script>

<details bind:open>
  <summary class="muted">{summary}</summary>
  {#if open}{@render children()}{/if}
</details>

<style>
  summary {
    width: fit-content;
    padding-block: 3px;
    cursor: pointer;
  }
</style>
