<!-- @component The rows of a conversation, in their real order. Only those in view are rendered. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { SvelteMap, SvelteSet } from 'svelte/reactivity';
  import { Virtualizer, type VirtualizerHandle } from 'virtua/svelte';
  import { linesOf, type Line } from '../../views/decode/lines';
  import type { Row } from '../../views/decode/row';
  import { latestOnly } from '../parts/latest';
  import ConversationRow from './ConversationRow.svelte';
  import { decoding } from './decoding.svelte';
  import { selection } from './selection.svelte';

  interface Props {
    rows: Row[];
    /** It has the page's height to itself. */
    isTall?: boolean;
    query?: string;
    problemsOnly?: boolean;
  }

  const { rows, isTall = false, query = '', problemsOnly = false }: Props = $props();

  const MAX_PLAIN_LINES = 60;

  const unfolded = new SvelteSet<number>();
  /** The whole values of the rows that are open. */
  const values = new SvelteMap<number, string>();
  let matches = $state.raw<number[]>();
  let virtualizer = $state<VirtualizerHandle>();
  let scroller: HTMLElement;

  const lines = $derived(linesOf(rows, { matches, problemsOnly, unfolded }));
  const hasTurns = $derived(rows.some(({ turn }) => turn));
  const mostTokens = $derived(rows.reduce((most, { tokens = 0 }) => Math.max(most, tokens), 1));

  const search = latestOnly(async (text: string) => {
    matches = text ? await decoding.ask((api) => api.search(text)) : undefined;
  });
  $effect(() => rows && search(query.trim()));
  $effect(() => rows && values.clear());

  function scrollToTurn(turn: number): () => void {
    const target = rows.findIndex((row) => row.turn === turn);
    const position = (): number => lines.findLastIndex(({ row }) => row <= target);
    const line = lines[position()];
    if (line?.fold) unfolded.add(line.row);
    const frame = requestAnimationFrame(() => {
      const top = Math.max(0, position() - 2);
      if (virtualizer) virtualizer.scrollToIndex(top);
      else scroller.scrollTop = (scroller.children[top] as HTMLElement | undefined)?.offsetTop ?? 0;
    });
    return () => cancelAnimationFrame(frame);
  }
  $effect(() => {
    const { turn } = selection;
    return turn && untrack(() => scrollToTurn(turn.index));
  });

  async function toggle(index: number, { item, at }: Row): Promise<void> {
    if (values.delete(index)) return;
    values.set(index, (await decoding.ask((api) => api.wholeValue(index))) ?? '');
    selection.place = { item, path: at };
  }

  function unfold(row: number): void {
    unfolded.add(row);
    scroller.focus({ preventScroll: true });
  }
</script>

{#snippet line({ row: index, fold }: Line, position: number)}
  {const row = $derived(rows[index])}
  {#if fold}
    <button class="fold muted" onclick={() => unfold(index)}>{fold} ▸</button>
  {:else if row}
    <ConversationRow
      {row}
      {mostTokens}
      isOneLine={isTall}
      showsTurn={hasTurns && rows[lines[position - 1]?.row ?? -1]?.turn !== row.turn}
      isCurrent={isTall && row.turn !== undefined && row.turn === selection.turn?.index}
      value={values.get(index)}
      ontoggle={() => toggle(index, row)}
    />
  {/if}
{/snippet}

<div class={['card', { isTall }]}>
  {#if isTall}
    <p class="head muted">
      <span role="status">{matches || problemsOnly ? `${lines.length} of ${rows.length} rows match` : 'Turn'}</span>
      <span>Tokens (estimate)</span>
    </p>
  {/if}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (what scrolls must be reachable by keyboard) -->
  <div bind:this={scroller} class="scroll" role="group" aria-label="What it holds" tabindex="0">
    {#if lines.length <= MAX_PLAIN_LINES}
      {#each lines as each, position (each.row)}{@render line(each, position)}{/each}
    {:else}
      <Virtualizer bind:this={virtualizer} data={lines} getKey={({ row }) => row} itemSize={32} children={line} />
    {/if}
  </div>
</div>

<style>
  .card {
    flex: none;
    max-height: 26dvh;
  }

  .isTall {
    flex: 1 0 260px;
    max-height: none;
  }

  .head {
    display: flex;
    justify-content: space-between;
    padding: 2px 32px 2px 12px;
    border-bottom: 1px solid var(--line);
    background: var(--sunken);
    font-size: 11px;
  }

  .scroll {
    flex: auto;
    margin-top: -1px;
    overflow-anchor: none;
  }

  .fold {
    display: block;
    width: 100%;
    height: 32px;
    border: 0;
    border-top: 1px solid var(--line);
    background: var(--sunken);
    cursor: pointer;
  }

  .fold:hover {
    color: var(--ink);
  }

  @media (width < 860px) {
    .card {
      flex: none;
      max-height: 70dvh;
    }
  }
</style>
