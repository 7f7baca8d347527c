<!-- @component A stream's events beside the reply that they build, with a scrubber. Run and Decode both use it. -->
<script lang="ts">
  import Pause from '@lucide/svelte/icons/pause';
  import Play from '@lucide/svelte/icons/play';
  import type { Frame } from '../../views/playback';
  import { latestOnly } from './latest';

  interface Props {
    length: number;
    /** How many events are shown. Absent: all of them, including those still to come. */
    position?: number;
    /** The event where it went wrong. */
    problemAt?: number;
    frameAt: (position: number) => Frame | Promise<Frame | undefined>;
    onseek: (position: number | undefined) => void;
  }

  const { length, position, problemAt, frameAt, onseek }: Props = $props();

  const TICK_MS = 220;
  const MAX_TICKS = 120;

  const at = $derived(Math.min(position ?? length, length));
  let frame = $state.raw<Frame>();
  let isPlaying = $state(false);
  let listHeight = $state(0);
  let list = $state<HTMLElement>();

  const load = latestOnly(async ([get, to]: [Props['frameAt'], number]) => {
    frame = (await get(to)) ?? frame;
  });
  $effect(() => load([frameAt, at]));

  $effect(() => {
    const row = frame && list?.querySelector<HTMLElement>('[aria-current="true"]');
    if (row && list) list.scrollTop = row.offsetTop - listHeight / 2 + row.clientHeight / 2;
  });

  $effect(() => {
    if (!isPlaying) return;
    const timer = setInterval(() => {
      isPlaying = at < length;
      onseek(at < length ? at + Math.ceil(length / MAX_TICKS) : undefined);
    }, TICK_MS);
    return () => clearInterval(timer);
  });

  function toggle(): void {
    if (!isPlaying && at >= length) onseek(1);
    isPlaying = !isPlaying;
  }

  function seek(to: number): void {
    isPlaying = false;
    onseek(to >= length ? undefined : to);
  }
</script>

<div class="stream">
  <div class="controls">
    <button class="button small" aria-label={isPlaying ? 'Pause' : 'Play'} onclick={toggle}>
      {#if isPlaying}<Pause size={13} />{:else}<Play size={13} />{/if}
    </button>
    <input
      class="grow"
      type="range"
      aria-label="Event"
      min="1"
      max={length}
      value={at}
      oninput={(event) => seek(event.currentTarget.valueAsNumber)}
    />
    <span class="muted">{at} of {length}</span>
    {#if problemAt !== undefined}<button class="link" onclick={() => seek(problemAt + 1)}>
        Go to the problem
      </button>{/if}
  </div>
  <div class="panes">
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (what scrolls must be reachable by keyboard) -->
    <ol bind:this={list} bind:clientHeight={listHeight} class="scroll mono" tabindex="0" aria-label="Events">
      {#each frame?.events ?? [] as { index, line } (index)}
        <li class={{ ahead: index >= at, problem: index === problemAt }} aria-current={index === at - 1}>
          <span class="muted">{index === problemAt ? '×' : ''}{index + 1}</span><span>{line}</span>
        </li>
      {/each}
    </ol>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (what scrolls must be reachable by keyboard) -->
    <div class="built scroll" role="group" tabindex="0" aria-label="The reply so far">
      {#each frame?.parts ?? [] as { label, tail }, index (index)}
        <p class="muted">{label}</p>
        <pre>{tail}</pre>
      {:else}
        <p class="muted">Nothing yet.</p>
      {/each}
      {#if frame?.signal}<p class="muted">Signal: <code>{frame.signal}</code></p>{/if}
    </div>
  </div>
</div>

<style>
  .stream {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    container-type: inline-size;
  }

  .controls {
    display: flex;
    flex-wrap: wrap;
    gap: 4px 8px;
    align-items: center;
    padding: 6px 12px;
    border-bottom: 1px solid var(--line);
    font-variant-numeric: tabular-nums;
  }

  input {
    flex-basis: 80px;
  }

  .panes {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 3fr) minmax(0, 2fr) / minmax(0, 1fr);
    min-height: 0;
  }

  li {
    display: grid;
    grid-template-columns: minmax(2ch, auto) 1fr;
    gap: 8px;
    padding: 2px 12px;
    font-size: 11px;
    overflow-wrap: anywhere;
  }

  li .muted {
    font-size: 11px;
  }

  .ahead {
    color: var(--muted);
    font-style: italic;
  }

  [aria-current='true'] {
    background: var(--lit);
    box-shadow: inset 2px 0 var(--accent);
  }

  .problem {
    background: var(--error-wash);
  }

  .built {
    padding: 6px 12px;
    border-top: 1px solid var(--line);
    overflow-wrap: anywhere;
  }

  pre {
    margin-bottom: 6px;
    color: var(--string);
    white-space: pre-wrap;
  }

  @container (width > 560px) {
    .panes {
      grid-template: minmax(0, 1fr) / minmax(0, 3fr) minmax(0, 2fr);
    }

    .built {
      border-top: 0;
      border-left: 1px solid var(--line);
    }
  }
</style>
