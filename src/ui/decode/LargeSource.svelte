<!-- @component The part of a long paste that is around the chosen place. The whole text stays in the worker. -->
<script lang="ts">
  import type { Place, SourcePart } from '../../views/decode/source';
  import { store } from '../../workspace/store.svelte';
  import CodeView from '../parts/CodeView.svelte';
  import { latestOnly } from '../parts/latest';
  import { decoding } from './decoding.svelte';
  import { megabytes, openText } from './open-paste.svelte';
  import { selection } from './selection.svelte';

  const { paste, file } = $derived(store.workspace.decode);
  let part = $state.raw<SourcePart>();

  const load = latestOnly(async (place: Place | undefined) => {
    part = place && (await decoding.ask(async (api) => api.source(place)));
  });
  $effect(() => load(decoding.summary && (selection.place ?? {})));
</script>

<div class="about">
  <p class="muted grow">
    {file?.name ?? 'The paste'} has {megabytes(file?.size ?? paste.length)}. That is too much to edit{file
      ? ' or to save in this browser'
      : ''}, so one part is shown.
  </p>
  <button class="button small" onclick={() => openText('')}>Clear</button>
</div>
{#if part}
  <p class="read-as muted one-line">{part.where}</p>
  <div class="part">
    {#if 'json' in part}
      <CodeView label="Paste" text={part.json} marks={[{ path: part.path, tone: 'focus' }]} followMarks />
    {:else}
      <!-- svelte-ignore a11y_no_noninteractive_tabindex (what scrolls must be reachable by keyboard) -->
      <pre class="scroll" tabindex="0">{part.before}<mark>{part.marked}</mark>{part.after}</pre>
    {/if}
  </div>
{/if}

<style>
  .about {
    display: flex;
    gap: 8px;
    align-items: center;
    padding: 6px 8px 6px 12px;
    border-bottom: 1px solid var(--line);
    overflow-wrap: anywhere;
  }

  .part {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }

  pre {
    padding: 8px 12px;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }

  mark {
    background: var(--lit);
    color: inherit;
  }

  @media (width < 860px) {
    .part {
      flex: none;
      height: 30dvh;
    }
  }
</style>
