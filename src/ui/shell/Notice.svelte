<script lang="ts">
  import type { Snippet } from 'svelte';
  import Prose from '../parts/Prose.svelte';

  interface Props {
    text: string;
    /** Someone else's words, shown exactly as they are. */
    quote?: string;
    /** Nothing has gone wrong. */
    isCalm?: boolean;
    ondismiss?: () => void;
    children?: Snippet;
  }

  const { text, quote, isCalm = false, ondismiss, children }: Props = $props();
</script>

<div role={isCalm ? 'status' : 'alert'}>
  <p class="grow">
    <Prose {text} />
    {#if quote}<q>{quote}</q>{/if}
  </p>
  {@render children?.()}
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

  [role='status'] {
    padding-block: 5px;
    background: var(--surface);
  }

  q {
    font-weight: 500;
    overflow-wrap: anywhere;
    white-space: pre-line;
  }
</style>
