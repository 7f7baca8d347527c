<!-- @component Covers an editor whose text is too long to edit, and shows the part around one place. -->
<script lang="ts">
  import { count } from '../../core/words';

  const { text, at, onclear }: { text: string; at: number; onclear: () => void } = $props();

  const BEFORE = 200;
  const MARKED = 40;
  const AFTER = 3000;

  const before = $derived(text.slice(Math.max(0, at - BEFORE), at));
</script>

<div>
  <p class="toolbar">
    <span class="muted grow">{count(text.length, 'character')}: too long to edit here. All of it is read.</span>
    <button class="button small" onclick={onclear}>Clear</button>
  </p>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (what scrolls must be reachable by keyboard) -->
  <pre class="scroll" tabindex="0">{before}<mark>{text.slice(at, at + MARKED)}</mark>{text.slice(
      at + MARKED,
      at + AFTER,
    )}</pre>
</div>

<style>
  div {
    position: absolute;
    inset: 0;
    display: flex;
    flex-direction: column;
    gap: 8px;
    padding: 8px 12px;
  }

  pre {
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
</style>
