<script lang="ts">
  import Prose from '../parts/Prose.svelte';

  const { text, ondismiss }: { text: string; ondismiss?: () => void } = $props();
</script>

<div role="alert">
  <p class="grow"><Prose {text} /></p>
  {#if ondismiss}<button class="button small" onclick={ondismiss}>Dismiss</button>{/if}
</div>

<style>
  div {
    display: flex;
    gap: 12px;
    align-items: center;
    padding: 8px 16px;
    border-bottom: 1px solid var(--line);
    background: var(--warning-wash);
  }
</style>
