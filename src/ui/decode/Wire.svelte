<!-- @component The chosen item on the wire: its stream, the results that it waits for, and its lanes. -->
<script lang="ts">
  import type { Detail } from '../../views/decode/detail';
  import type { NamedItem } from '../../views/decode/subject';
  import { store } from '../../workspace/store.svelte';
  import Lanes from '../parts/Lanes.svelte';
  import Segmented from '../parts/Segmented.svelte';
  import StreamView from '../parts/StreamView.svelte';
  import { decoding } from './decoding.svelte';
  import GoOn from './GoOn.svelte';
  import ItemSelect from './ItemSelect.svelte';
  import Results from './Results.svelte';
  import { selection } from './selection.svelte';
  import WireLane from './WireLane.svelte';

  const { detail, items }: { detail: Detail; items: NamedItem[] } = $props();

  const MODES = {
    reply: [
      ['act', 'What to send next'],
      ['pasted', 'In each format'],
    ],
    request: [
      ['act', 'Corrected'],
      ['pasted', 'As pasted'],
    ],
  } as const;

  const { item, kind, lanes, calls, stream, hasNothingToAppend, hasFixes } = $derived(detail);
  const { mode, event } = $derived(store.workspace.decode);
  const frameAt = $derived.by(() => {
    const index = decoding.summary ? item : -1;
    return (count: number) => decoding.ask((api) => api.frame(index, count));
  });
</script>

{#if stream}
  <div class="card stream">
    <StreamView
      length={stream.length}
      position={event}
      problemAt={stream.firstProblem}
      {frameAt}
      onseek={(position) => store.updateDecode({ event: position })}
    />
  </div>
{/if}
<div class="toolbar">
  {#if items.length > 1}
    <ItemSelect label="Shown in the lanes" {items} value={item} onchange={(next) => selection.choose(next)} />
  {/if}
  {#if kind === 'reply' || (kind === 'request' && hasFixes)}
    <Segmented
      label="Show"
      options={MODES[kind]}
      value={mode}
      onchange={(next) => store.updateDecode({ mode: next })}
    />
  {/if}
  {#if !selection.hasTabs}<span class="grow"></span><GoOn />{/if}
</div>
{#if lanes}
  {#if mode === 'act' && calls.length > 0}<Results {calls} />{/if}
  <Lanes>
    {#snippet lane(format)}
      {const content = $derived(lanes[format.id])}
      {#if content}<WireLane {item} {format} {content} />{/if}
    {/snippet}
  </Lanes>
{:else if hasNothingToAppend}
  <div class="card nothing">
    <h2>There is nothing to append</h2>
    <p>This reply adds nothing to the history that you send next.</p>
  </div>
{/if}

<style>
  .stream {
    flex: none;
    height: 230px;
  }

  .toolbar:not(:has(*)) {
    display: none;
  }

  .nothing {
    flex: none;
    gap: 4px;
    padding: 24px 16px;
    text-align: center;
  }
</style>
