<!-- @component What stands in place of the verdict while a paste is being read, or when it could not be. -->
<script lang="ts">
  import { decoding } from './decoding.svelte';

  /** `lost` names a paste that was too large to save, and that this tab no longer has. */
  const { lost }: { lost?: string } = $props();

  const { progress, stopped } = $derived(decoding);
</script>

<div class="card">
  {#if lost}
    <p role="status">{lost} was too large to save in this browser. Open or paste it again.</p>
  {:else if stopped}
    <p role="status">{stopped}</p>
    <button class="button" onclick={() => decoding.readAgain()}>Read it again</button>
  {:else}
    <p class="muted" role="status">Reading…</p>
    {#if progress !== undefined}
      <progress aria-label="Reading the paste" value={progress || undefined}></progress>
      <button class="button" onclick={() => decoding.cancel()}>Cancel</button>
    {/if}
  {/if}
</div>

<style>
  .card {
    flex: 1 0 auto;
    gap: 12px;
    align-items: center;
    justify-content: center;
    padding: 32px 16px;
  }

  progress {
    width: min(320px, 100%);
  }
</style>
