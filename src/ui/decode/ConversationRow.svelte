<!-- @component One row of a conversation. A click shows its whole value. -->
<script lang="ts">
  import { clip, count } from '../../core/words';
  import { brief } from '../../views/decode/amounts';
  import { toneOf, type Row } from '../../views/decode/row';
  import Badge from '../parts/Badge.svelte';
  import CopyButton from '../parts/CopyButton.svelte';
  import Prose from '../parts/Prose.svelte';
  import { selection } from './selection.svelte';

  interface Props {
    row: Row;
    mostTokens: number;
    isOneLine: boolean;
    showsTurn: boolean;
    isCurrent: boolean;
    /** The whole value, while the row is open. */
    value?: string;
    ontoggle: () => void;
  }

  const { row, mostTokens, isOneLine, showsTurn, isCurrent, value, ontoggle }: Props = $props();

  /** Laying out more than this would hold up the page. */
  const MAX_SHOWN = 100_000;

  const { label, tool, id, text, style, badges, turn, tokens, item, at } = $derived(row);
  const canOpen = $derived(tokens !== undefined || (isOneLine && row.badges.length > 0));

  function click(): void {
    if (canOpen && getSelection()?.isCollapsed !== false) ontoggle();
  }
</script>

<div class={['entry prose', isOneLine && toneOf(row), { isCurrent }]}>
  <div
    class={['row', { isOneLine }]}
    role="presentation"
    onclick={click}
    onpointerenter={() => (selection.pointed = { item, path: at })}
    onpointerleave={() => (selection.pointed = undefined)}
  >
    <span class="turn mono muted">{showsTurn && turn !== undefined ? turn + 1 : ''}</span>
    <span class="label muted">{label}</span>
    <span class={['content', { 'one-line': isOneLine && style !== 'advice' }]}>
      {#if tool}<b>{tool}</b>{/if}
      {#if id && !(isOneLine && tool)}<span class="muted mono">{id}</span>{/if}
      {#if style === 'advice'}<Prose {text} />
      {:else if style === 'code'}<code>{text || '(empty)'}</code>
      {:else}<span class={{ muted: style === 'aside' }}>{text}</span>{/if}
    </span>
    {#each badges as badge, index (index)}<Badge tone={badge.tone} text={clip(badge.text, 40)} />{/each}
    {#if tokens !== undefined}
      <span class="tokens muted" title="About {count(tokens, 'token')} (an estimate)">
        {#if isOneLine}<i style:width="{2 + (40 * tokens) / mostTokens}px"></i>~{brief(tokens)}
        {:else}~{count(tokens, 'token')}{/if}
      </span>
    {/if}
    {#if canOpen}
      <button class="muted" aria-label="Whole value" aria-expanded={value !== undefined}>
        {value === undefined ? '▸' : '▾'}
      </button>
    {/if}
  </div>
  {#if value !== undefined}
    <div class="whole">
      <p class="toolbar muted">
        <span class="grow">
          {#if id}<span class="mono">{id}</span> ·{/if}
          {count(value.length, 'character')}{value.length > MAX_SHOWN ? '. Copy it to read past what is shown.' : ''}
        </span>
        <CopyButton text={value} label="Copy the value" />
      </p>
      <!-- svelte-ignore a11y_no_noninteractive_tabindex (what scrolls must be reachable by keyboard) -->
      <pre class="scroll" tabindex="0">{clip(value, MAX_SHOWN)}</pre>
    </div>
  {/if}
</div>

<style>
  .entry {
    border-top: 1px solid var(--line);
  }

  .entry:hover {
    background: var(--sunken);
  }

  .entry.warning {
    background: color-mix(in srgb, var(--warning-wash) 50%, var(--surface));
  }

  .entry.error {
    background: color-mix(in srgb, var(--error-wash) 60%, var(--surface));
  }

  .isCurrent {
    box-shadow: inset 3px 0 var(--accent);
  }

  .row {
    display: flex;
    gap: 8px;
    align-items: baseline;
    min-height: 31px;
    padding: 3px 0 3px 12px;
  }

  .turn {
    flex: none;
    min-width: 8px;
  }

  .isOneLine .turn {
    width: 38px;
  }

  .label {
    flex: none;
    width: 62px;
    font-weight: 600;
  }

  .content {
    flex: 1;
    min-width: 0;
    padding-block: 3px;
    font-variant-ligatures: none;
    line-height: 19px;
    overflow-wrap: anywhere;
  }

  b {
    font-weight: 600;
  }

  .tokens {
    display: flex;
    flex: none;
    gap: 6px;
    align-items: center;
    justify-content: end;
    min-width: 76px;
    margin-right: -6px;
  }

  i {
    height: 6px;
    border-radius: 3px;
    background: color-mix(in srgb, var(--accent) 45%, var(--surface));
  }

  button {
    flex: none;
    width: 24px;
    height: 24px;
    padding: 0;
    border: 0;
    background: none;
    cursor: pointer;
  }

  .whole {
    padding: 0 8px 8px 12px;
  }

  pre {
    max-height: 220px;
    padding: 6px 8px;
    border: 1px solid var(--line);
    border-radius: 6px;
    background: var(--surface);
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }

  @container results (width < 560px) {
    .row {
      flex-wrap: wrap;
      row-gap: 0;
    }

    .content {
      flex-basis: 100%;
      order: 1;
      padding-right: 8px;
    }

    .label {
      flex-grow: 1;
    }
  }
</style>
