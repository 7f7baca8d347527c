<!-- @component The way around many tools: filter them, sort them, and choose one. -->
<script lang="ts">
  import { formatName } from '../../core/formats';
  import { count, grouped } from '../../core/words';
  import { arrange, toolList, type Order } from '../../views/define/tool-list';
  import { shownLanes } from '../parts/lanes.svelte';
  import Paged, { PAGE } from '../parts/Paged.svelte';
  import { definition } from './definition.svelte';
  import ToolListRow from './ToolListRow.svelte';

  const { onchoose }: { onchoose: (index: number) => void } = $props();

  /** A list this short is seen at a glance. */
  const MAX_UNFILTERED = 6;
  const KEY_STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

  let typed = $state('');
  let order = $state.raw<Order>({ by: 'source' });
  let scroller: HTMLElement;

  const { good, unreadable } = $derived(definition);
  const { rows, costliest, least, most } = $derived(toolList(good));
  const hasFilter = $derived(rows.length > MAX_UNFILTERED);
  const shown = $derived(arrange(rows, hasFilter ? typed : '', order));
  const heaviest = $derived(rows.reduce((max, { tokens }) => Math.max(max, tokens), 1));
  /** The list is one stop for Tab, and the arrow keys move within it. */
  const tabStop = $derived((shown.slice(0, PAGE).find(({ index }) => index === good?.chosen) ?? shown[0])?.index);

  const rounded = (tokens: number): string => grouped(Number(tokens.toPrecision(2)));

  function showAll(): void {
    definition.choose();
    scroller.focus();
  }

  function step(event: KeyboardEvent): void {
    const distance = KEY_STEPS[event.key];
    if (!distance) return;
    event.preventDefault();
    const buttons = [...scroller.querySelectorAll<HTMLElement>('tbody button')];
    const next = buttons[buttons.findIndex((button) => button === event.currentTarget) + distance];
    next?.focus();
    next?.click();
  }
</script>

{#snippet heading(text: string, own: Order, kind: string)}
  {const isSorted = $derived(own.by === order.by && own.lane === order.lane)}
  {const direction = $derived(own.by === 'name' ? 'ascending' : 'descending')}
  <th scope="col" class={kind} aria-sort={isSorted ? direction : undefined}>
    <button onclick={() => (order = isSorted ? { by: 'source' } : own)}>{text}</button>
  </th>
{/snippet}

<section class={['card', { stale: unreadable }]} aria-label="List of tools">
  <div class="card-head">
    <h2>{shown.length < rows.length ? `${grouped(shown.length)} of ` : ''}{count(rows.length, 'tool')}</h2>
    {#if hasFilter}<input
        class="field"
        type="search"
        aria-label="Filter the tools"
        placeholder="Filter"
        bind:value={typed}
      />{/if}
    <span class="muted total">
      About {[...new Set([least, most].map(rounded))].join(' to ')} tokens on every request
    </span>
    {#if good?.chosen !== undefined}<button class="button small" onclick={showAll}>Show all in the lanes</button>{/if}
  </div>
  <div bind:this={scroller} class="scroll" tabindex="-1">
    <table class="table">
      <caption class="unseen">Each tool's verdict in each lane. A heading sorts the list.</caption>
      <thead>
        <tr>
          {@render heading('Tool', { by: 'name' }, 'name')}
          {#each shownLanes.formats as { id, name } (id)}{@render heading(
              name,
              { by: 'verdict', lane: id },
              'lane',
            )}{/each}
          {@render heading(
            least < most && costliest ? `Tokens in ${formatName(costliest)}` : 'Tokens',
            { by: 'tokens' },
            'tokens',
          )}
        </tr>
      </thead>
      <tbody>
        <Paged items={shown}>
          {#snippet item(row)}
            <ToolListRow
              {row}
              {heaviest}
              isChosen={row.index === good?.chosen}
              isTabStop={row.index === tabStop}
              onchoose={() => onchoose(row.index)}
              onkeydown={step}
            />
          {/snippet}
          {#snippet around(button)}<tr>
              <td colspan={shownLanes.formats.length + 2}>{@render button()}</td>
            </tr>{/snippet}
        </Paged>
      </tbody>
    </table>
    {#if shown.length === 0}<p class="muted">No tool has that in its name.</p>{/if}
  </div>
</section>

<style>
  section {
    flex: none;
    max-height: clamp(150px, 100dvh - 500px, 290px);
  }

  .stale table {
    filter: grayscale(1);
  }

  .card-head {
    flex-wrap: wrap;
    gap: 2px 12px;
  }

  .total {
    margin-right: auto;
  }

  .field {
    width: 170px;
    min-height: 26px;
    padding-block: 2px;
  }

  .scroll {
    scroll-padding-top: 28px;
  }

  .table thead th {
    z-index: 1;
    padding-block: 2px;
  }

  .table .name {
    width: 100%;
  }

  .table .lane {
    text-align: center;
  }

  .table .tokens {
    text-align: right;
  }

  th button {
    min-height: 24px;
    padding: 0;
    border: 0;
    background: none;
    cursor: pointer;
  }

  th button:hover,
  [aria-sort] {
    color: var(--ink);
  }

  [aria-sort] button::after {
    content: ' ▾' / '';
  }

  p {
    padding: 8px 12px;
  }

  @container results (width < 700px) {
    section {
      max-height: 45dvh;
    }

    .table thead th {
      padding-inline: 4px;
      font-size: 11px;
      white-space: normal;
    }

    /* With four lanes or more the table scrolls sideways anyway, so names need not break. */
    .name:nth-last-child(n + 6) {
      min-width: 130px;
    }
  }
</style>
