<script lang="ts">
  import { grouped } from '../../core/words';
  import type { ToolInLane } from '../../views/define/describe';
  import type { ToolRow } from '../../views/define/tool-list';
  import { shownLanes } from '../parts/lanes.svelte';

  interface Props {
    row: ToolRow;
    /** The tokens that fill the bar. */
    heaviest: number;
    isChosen: boolean;
    isTabStop: boolean;
    onchoose: () => void;
    onkeydown: (event: KeyboardEvent) => void;
  }

  const { row, heaviest, isChosen, isTabStop, onchoose, onkeydown }: Props = $props();

  const VERDICTS: Record<ToolInLane['verdict'], [sign: string, word: string]> = {
    fine: ['✓', 'Valid'],
    warning: ['!', 'Doubtful'],
    error: ['×', 'Refused'],
    unread: ['?', 'Partly read'],
    absent: ['−', 'Left out'],
  };
</script>

<tr class={{ isChosen }}>
  <th scope="row">
    <button class="mono" aria-current={isChosen} tabindex={isTabStop ? 0 : -1} onclick={onchoose} {onkeydown}>
      {row.name || '(no name)'}
    </button>
    {#if row.deadTokens > 0}<span class="muted dead">
        {grouped(row.deadTokens)} tokens are $defs that it never uses
      </span>{/if}
  </th>
  {#each shownLanes.formats as { id } (id)}
    {const { verdict = 'absent', isNotStrict = false } = $derived(row.lanes[id] ?? ({} as Partial<ToolInLane>))}
    {const [sign, word] = $derived(VERDICTS[verdict])}
    <td class={['verdict', verdict]}>
      <b aria-hidden="true">{sign}</b>
      <span class={verdict === 'fine' ? 'unseen' : 'word'}>{word}</span>
      {#if isNotStrict && verdict === 'fine'}<span class="muted word">not strict</span>{/if}
    </td>
  {/each}
  <td class="tokens muted">
    <span class="bar" style:width="{(70 * row.tokens) / heaviest}px"></span>~{grouped(row.tokens)}
  </td>
</tr>

<style>
  tr {
    position: relative;
  }

  tr:hover {
    background: var(--sunken);
  }

  tr.isChosen {
    background: var(--lit);
  }

  tr :is(th, td) {
    padding-block: 4px;
    vertical-align: middle;
  }

  th {
    max-width: 0;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  button {
    display: inline;
    margin-right: 8px;
    padding: 0;
    border: 0;
    outline: 0;
    text-align: left;
    background: none;
    cursor: pointer;
  }

  /* The whole row is the button. */
  button::after {
    position: absolute;
    inset: 0;
    content: '';
  }

  button:focus-visible::after {
    box-shadow: inset 0 0 0 2px var(--accent);
  }

  tr td.verdict {
    color: var(--fine);
    font-size: 12px;
    text-align: center;
    white-space: nowrap;
  }

  tr td.error {
    color: var(--error);
  }

  tr td:is(.warning, .unread) {
    color: var(--warning);
  }

  tr td.absent {
    color: var(--muted);
  }

  tr td.tokens {
    font-variant-numeric: tabular-nums;
    text-align: right;
    white-space: nowrap;
  }

  .bar {
    display: inline-block;
    height: 6px;
    margin: 0 6px 1px 0;
    border-radius: 3px;
    background: color-mix(in srgb, var(--accent) 45%, transparent);
  }

  @container results (width < 700px) {
    tr :is(th, td) {
      padding-inline: 4px;
    }

    th {
      min-width: 90px;
      overflow-wrap: anywhere;
      white-space: normal;
    }

    .bar,
    .dead {
      display: none;
    }

    .word {
      position: absolute;
      clip-path: inset(50%);
    }
  }
</style>
