<script lang="ts">
  import { clip } from '../../core/words';
  import { maskKeys } from '../../transport/endpoint';
  import { live } from '../../transport/settings.svelte';
  import type { DiffLine } from '../../views/decode/correction';

  const { label, lines }: { label: string; lines: DiffLine[] } = $props();

  const TAGS = { added: 'ins', removed: 'del', same: 'div', gap: 'div' };
  const MAX_HANG = 24;
  const MAX_LINE_LENGTH = 1000;
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (what scrolls must be reachable by keyboard) -->
<div class="diff mono scroll" role="group" aria-label={label} tabindex="0">
  {#each lines as { kind, text }, index (index)}
    <svelte:element this={TAGS[kind]} style:--hang="{Math.min(text.search(/\S/), MAX_HANG) + 2}ch">
      {clip(maskKeys(text, live.keys), MAX_LINE_LENGTH)}
    </svelte:element>
  {/each}
</div>

<style>
  .diff {
    flex: 1;
    padding-block: 6px;
    color: var(--muted);
    line-height: 18px;
  }

  .diff > * {
    position: relative;
    display: block;
    padding: 0 6px 0 calc(14px + var(--hang));
    text-indent: calc(-1 * var(--hang));
    overflow-wrap: anywhere;
    text-decoration: none;
    white-space: pre-wrap;
  }

  .diff > ::before {
    position: absolute;
    left: 4px;
    font-weight: 700;
    text-indent: 0;
  }

  ins {
    background: var(--fine-wash);
    color: var(--fine);
  }

  ins::before {
    content: '+';
  }

  del {
    background: var(--error-wash);
    color: var(--error);
  }

  del::before {
    content: '−';
  }
</style>
