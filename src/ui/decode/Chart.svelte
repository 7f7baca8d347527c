<!-- @component Input tokens by request. It is also a slider that moves through the run, and it can be read as text. -->
<script lang="ts">
  import type { Bar } from '../../views/decode/chart';
  import CodeView from '../parts/CodeView.svelte';
  import { selection } from './selection.svelte';

  const { bars }: { bars: Bar[] } = $props();

  const HEIGHT = 100;
  /** A longer run shares its marks, since they would overlap. */
  const MARK_SLOTS = 100;
  const STEPS: Partial<Record<string, number>> = {
    ...{ ArrowLeft: -1, ArrowDown: -1, PageDown: -10, Home: -Infinity },
    ...{ ArrowRight: 1, ArrowUp: 1, PageUp: 10, End: Infinity },
  };

  let isText = $state(false);
  let hovered = $state<number>();
  /** Follows the chosen item. A framework's history is one item with many bars, so it can also be set. */
  let current = $derived(
    Math.max(
      0,
      bars.findLastIndex(({ item }) => item <= selection.item),
    ),
  );

  const tallest = $derived(bars.reduce((most, { input }) => Math.max(most, input), 1));
  const gap = $derived(bars.length > 200 ? 0 : 0.1);

  /** One shape for all bars, since a run can have thousands. */
  const shape = (tokens: (bar: Bar) => [from: number, to: number]): string =>
    bars
      .map((bar, x) => {
        const [from, to] = tokens(bar).map((amount) => (HEIGHT * (1 - amount / tallest)).toFixed(1));
        return `M${x + gap} ${from}V${to}h${1 - 2 * gap}V${from}z`;
      })
      .join('');

  const marks = $derived.by(() => {
    const slots: { at: number; tone: Bar['tone'] }[] = [];
    for (const [position, { tone }] of bars.entries()) {
      const at = (position + 0.5) / bars.length;
      const slot = Math.floor(at * MARK_SLOTS);
      if (tone && slots[slot]?.tone !== 'error') slots[slot] = { at, tone };
    }
    return slots.filter(Boolean);
  });

  function go(to: number): void {
    const position = Math.max(0, Math.min(to, bars.length - 1));
    const bar = bars[position];
    if (!bar) return;
    selection.choose(bar.item);
    selection.goToTurn(bar.turn);
    current = position;
  }

  function barAt({ clientX, currentTarget }: MouseEvent & { currentTarget: HTMLElement }): number {
    const { left, width } = currentTarget.getBoundingClientRect();
    return Math.floor(((clientX - left) / width) * bars.length);
  }

  function step(event: KeyboardEvent): void {
    const by = STEPS[event.key];
    if (by === undefined) return;
    event.preventDefault();
    hovered = undefined;
    go(current + by);
  }
</script>

<div class="chart">
  <p class="toolbar muted">
    <span>Input tokens by request</span>
    {#if bars.some(({ isEstimate }) => !isEstimate)}
      <span><i class="cached"></i> cached</span>
      <span><i class="fresh"></i> not cached</span>
    {/if}
    {#if bars.some(({ isEstimate }) => isEstimate)}<span><i class="estimate"></i> estimate</span>{/if}
    <span class="grow one-line now">{bars[hovered ?? current]?.text}</span>
    <button class="link" onclick={() => (isText = !isText)}>{isText ? 'Show as a chart' : 'Show as text'}</button>
  </p>
  {#if isText}
    <div class="text">
      <CodeView label="Input tokens by request" text={bars.map(({ text }) => text).join('\n')} isText />
    </div>
  {:else}
    <div
      role="slider"
      tabindex="0"
      aria-label="Request"
      aria-valuemin={1}
      aria-valuemax={bars.length}
      aria-valuenow={current + 1}
      aria-valuetext={bars[current]?.text}
      onkeydown={step}
      onclick={(event) => go(barAt(event))}
      onpointermove={(event) => (hovered = barAt(event))}
      onpointerleave={() => (hovered = undefined)}
    >
      <span class="current" style:left="{(100 * current) / bars.length}%" style:width="{100 / bars.length}%"></span>
      <svg viewBox="0 0 {bars.length} {HEIGHT}" preserveAspectRatio="none" aria-hidden="true">
        <path class="cached" d={shape(({ cached }) => [0, cached])} />
        <path class="fresh" d={shape(({ cached, input, isEstimate }) => [cached, isEstimate ? cached : input])} />
        <path class="estimate" d={shape(({ input, isEstimate }) => [0, isEstimate ? input : 0])} />
      </svg>
      {#each marks as { at, tone } (at)}
        <b class={tone} style:left="{100 * at}%">{tone === 'error' ? '×' : '!'}</b>
      {/each}
    </div>
  {/if}
</div>

<style>
  .chart {
    padding: 5px 12px 2px;
  }

  .now {
    flex-basis: 200px;
    color: var(--ink);
    text-align: right;
  }

  [role='slider'] {
    position: relative;
    padding-block: 4px 16px;
    cursor: pointer;
  }

  svg {
    position: relative;
    display: block;
    width: 100%;
    height: clamp(32px, 10dvh - 36px, 64px);
  }

  .current {
    position: absolute;
    z-index: 1;
    inset-block: 1px;
    min-width: 3px;
    border-radius: 3px;
    box-shadow: 0 0 0 1px var(--muted);
  }

  path {
    fill: currentcolor;
  }

  i {
    display: inline-block;
    width: 8px;
    height: 8px;
    background: currentcolor;
  }

  .cached {
    color: color-mix(in srgb, var(--accent) 30%, var(--surface));
  }

  .fresh {
    color: var(--accent);
  }

  .estimate {
    color: var(--edge);
  }

  b {
    position: absolute;
    bottom: 0;
    color: var(--warning);
    font-size: 12px;
    translate: -50%;
  }

  .error {
    color: var(--error);
  }

  .text {
    display: flex;
    height: 130px;
  }
</style>
