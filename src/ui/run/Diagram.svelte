<!-- @component The followed lane as a sequence diagram. It is a list of buttons, each named by a whole sentence. -->
<script lang="ts">
  import type { LaneSnapshot, RunSnapshot } from '../../run/snapshot';
  import { arrowsOf, diagramText, expectedAfter, partWays } from '../../views/run/diagram';
  import CopyButton from '../parts/CopyButton.svelte';
  import { shownLanes } from '../parts/lanes.svelte';
  import DiagramArrow from './DiagramArrow.svelte';

  const { view, followed, ongo }: { view: RunSnapshot; followed: LaneSnapshot; ongo: (index: number) => void } =
    $props();

  const MOVES: Partial<Record<string, number>> = { ArrowUp: -1, ArrowDown: 1, Home: -Infinity, End: Infinity };

  let isText = $state(false);
  let list = $state<HTMLElement>();

  const format = $derived(followed.loop.format);
  const steps = $derived(followed.steps);
  const arrows = $derived(arrowsOf(format, steps));
  const current = $derived(arrows.findLast(({ index }) => index <= view.index)?.index);
  const tabStop = $derived(arrows.findIndex(({ index }) => index === current));
  const haveParted = $derived(view.lanes.some((lane) => partWays(arrows, arrowsOf(lane.loop.format, lane.steps))));

  // Only the list scrolls. On a phone, scrolling the page would take the lanes out of sight.
  $effect(() => {
    const row = list?.querySelectorAll('button')[tabStop];
    if (!list || !row) return;
    list.scrollTop = Math.min(
      row.offsetTop - 24,
      Math.max(list.scrollTop, row.offsetTop + 3 * row.offsetHeight - list.clientHeight),
    );
  });

  function onkeydown(event: KeyboardEvent, at: number): void {
    const move = MOVES[event.key];
    if (move === undefined) return;
    event.preventDefault();
    const to = list?.querySelectorAll('button')[Math.max(0, Math.min(at + move, arrows.length - 1))];
    to?.focus();
    to?.click();
  }
</script>

{#if !isText}
  <div class="actors" aria-hidden="true"><b>Your tools</b><b>Your code</b><b>The model</b></div>
{/if}
<div bind:this={list} class={['scroll', 'grow', { drawn: !isText }]}>
  <ol aria-label="The loop in {format.name}">
    {#each arrows as arrow, at (at)}
      <li>
        {#if arrow.heading}<p class="muted">{arrow.heading}</p>{/if}
        <button
          aria-label={arrow.sentence}
          aria-current={arrow.index === current || undefined}
          title={arrow.sentence}
          tabindex={at === tabStop ? 0 : -1}
          onclick={() => ongo(arrow.index)}
          onkeydown={(event) => onkeydown(event, at)}
        >
          {#if isText}{arrow.sentence}{:else}<DiagramArrow {...arrow} />{/if}
        </button>
      </li>
    {/each}
  </ol>
  {#each isText ? [] : expectedAfter(steps.at(-1)) as way (way)}<DiagramArrow {way} />{/each}
</div>
<div class="toolbar">
  {#if haveParted}
    <label class="grow muted">
      The lanes differ. Follow
      <select class="field" value={format.id} onchange={(event) => shownLanes.prefer(event.currentTarget.value)}>
        {#each view.lanes as { loop } (loop.format.id)}<option value={loop.format.id}>{loop.format.name}</option>{/each}
      </select>
    </label>
  {/if}
  {#if isText}<CopyButton label="Copy text" text={diagramText(arrows)} />{/if}
  <button class="button quiet small" onclick={() => (isText = !isText)}>{isText ? 'As a diagram' : 'As text'}</button>
</div>

<style>
  .actors {
    display: flex;
    justify-content: space-between;
    padding: 6px 8px 4px;
    font-size: 12px;
  }

  .actors b {
    width: 64px;
    font-weight: 600;
    text-align: center;
    white-space: nowrap;
  }

  .scroll {
    --margin: 40px;
  }

  .drawn {
    --life: linear-gradient(var(--line), var(--line));
    background:
      var(--life) left calc(var(--margin) - 1px) top / 2px 100% no-repeat,
      var(--life) center top / 2px 100% no-repeat,
      var(--life) right calc(var(--margin) - 1px) top / 2px 100% no-repeat;
  }

  p {
    padding: 2px 12px 0;
    border-top: 1px solid var(--line);
    font-size: 11px;
  }

  /* A round opens with an arrow on the right, which leaves its heading room on the left. */
  .drawn p {
    height: 0;
    padding: 0 calc(var(--margin) + 8px);
    line-height: 22px;
    white-space: nowrap;
  }

  li button {
    display: block;
    width: 100%;
    min-height: 24px;
    padding: 2px 12px;
    border: 0;
    background: none;
    font-size: 12px;
    text-align: left;
    overflow-wrap: anywhere;
    cursor: pointer;
  }

  .drawn li button {
    padding: 0;
  }

  li button:hover {
    background: color-mix(in srgb, var(--ink) 5%, transparent);
  }

  li button[aria-current] {
    background: color-mix(in srgb, var(--accent) 11%, transparent);
    color: var(--accent);
  }

  .toolbar {
    gap: 2px;
    justify-content: flex-end;
    padding: 2px 4px 2px 12px;
    border-top: 1px solid var(--line);
  }

  label {
    flex-basis: auto;
  }

  select {
    min-height: 24px;
    padding-block: 0;
    color: var(--ink);
  }

  @media (width < 860px) {
    .scroll {
      flex: none;
      max-height: 60dvh;
    }
  }
</style>
