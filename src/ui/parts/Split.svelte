<!-- @component The page's one layout: input on the left, results on the right, and a handle between them. -->
<script lang="ts" module>
  let share = $state(28);
</script>

<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    left: Snippet;
    right: Snippet;
    /** Where the panes are stacked, puts the results on top. */
    resultsFirst?: boolean;
    /** The left pane takes only the room that it needs. */
    isFolded?: boolean;
  }

  const { left, right, resultsFirst = false, isFolded = false }: Props = $props();

  const MIN = 15;
  const MAX = 70;
  const KEY_STEPS: Record<string, number> = { ArrowLeft: -2, ArrowRight: 2, Home: -100, End: 100 };

  function resize(to: number): void {
    share = Math.min(MAX, Math.max(MIN, to));
  }

  function drag(event: PointerEvent & { currentTarget: HTMLElement }): void {
    if (event.currentTarget.hasPointerCapture(event.pointerId)) resize((100 * event.clientX) / innerWidth);
  }

  function nudge(event: KeyboardEvent): void {
    const step = KEY_STEPS[event.key];
    if (step === undefined) return;
    event.preventDefault();
    resize(share + step);
  }
</script>

<div class={['split', { resultsFirst, isFolded }]} style:--share="{share}%">
  <div class="pane">{@render left()}</div>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions (a focusable separator is a widget) -->
  <div
    role="separator"
    tabindex="0"
    aria-label="Width of the input pane"
    aria-orientation="vertical"
    aria-valuemin={MIN}
    aria-valuemax={MAX}
    aria-valuenow={Math.round(share)}
    onpointerdown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
    onpointermove={drag}
    onkeydown={nudge}
  ></div>
  <div class="pane results">{@render right()}</div>
</div>

<style>
  .split {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / max(260px, var(--share)) var(--gap) minmax(0, 1fr);
    min-height: 0;
    padding: var(--gap);
  }

  .isFolded {
    grid-template-columns: auto var(--gap) minmax(0, 1fr);
  }

  .isFolded > [role='separator'] {
    visibility: hidden;
  }

  .pane {
    position: relative;
    display: flex;
    flex-direction: column;
    gap: var(--gap);
    min-width: 0;
    overflow-y: auto;
  }

  .results {
    container: results / inline-size;
  }

  [role='separator'] {
    cursor: col-resize;
    touch-action: none;
    user-select: none;
  }

  [role='separator']:hover {
    background: linear-gradient(var(--edge) 0 0) center / 2px 100% no-repeat;
  }

  @media (width < 860px) {
    .split {
      display: flex;
      flex-direction: column;
      gap: var(--gap);
    }

    .resultsFirst {
      flex-direction: column-reverse;
    }

    .pane {
      overflow: visible;
    }

    [role='separator'] {
      display: none;
    }
  }
</style>
