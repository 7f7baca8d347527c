<script lang="ts">
  import { Virtualizer } from 'virtua/svelte';
  import type { Path } from '../../core/json/path';
  import type { Row } from '../../views/decode/rows';
  import Badge from '../parts/Badge.svelte';
  import Prose from '../parts/Prose.svelte';

  const { rows, onpoint }: { rows: Row[]; onpoint: (path: Path | undefined) => void } = $props();

  const MAX_PLAIN_ROWS = 60;
</script>

{#snippet row({ label, text, isAdvice, call, status, at }: Row)}
  <div
    class="row prose"
    role="presentation"
    onpointerenter={() => onpoint(at)}
    onpointerleave={() => onpoint(undefined)}
  >
    <span class="label muted">{label}</span>
    <span class="grow">
      {#if call}
        {#if call.name}<b>{call.name}</b>{/if}
        {#if call.id}<span class="muted mono">{call.id}</span>{/if}
        {#if call.args}<code>{call.args}</code>{/if}
        {#if call.result !== undefined}→ <code>{call.result || '(empty)'}</code>{/if}
      {/if}
      {#if isAdvice}<Prose text={text ?? ''} />{:else}<span class="text">{text}</span>{/if}
    </span>
    {#if status}<Badge {...status} />{/if}
  </div>
{/snippet}

<!-- svelte-ignore a11y_no_noninteractive_tabindex (what scrolls must be reachable by keyboard) -->
<div class="scroll" role="group" aria-label="What it holds" tabindex="0">
  {#if rows.length <= MAX_PLAIN_ROWS}
    {#each rows as each, index (index)}{@render row(each)}{/each}
  {:else}
    <Virtualizer data={rows} itemSize={32} children={row} />
  {/if}
</div>

<style>
  .scroll {
    max-height: 26dvh;
    overflow-anchor: none;
  }

  .row {
    display: flex;
    gap: 10px;
    align-items: baseline;
    padding: 6px 8px 6px 12px;
    border-top: 1px solid var(--line);
    overflow-wrap: anywhere;
  }

  .row:hover {
    background: var(--sunken);
  }

  .label {
    flex: none;
    width: 64px;
    font-weight: 600;
  }

  b {
    font-weight: 600;
  }

  .text {
    white-space: pre-line;
  }

  @media (width < 860px) {
    .scroll {
      max-height: 60dvh;
    }
  }
</style>
