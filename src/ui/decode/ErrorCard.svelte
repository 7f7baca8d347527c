<!-- @component What an error means: what went wrong, who is at fault, and what to do. -->
<script lang="ts">
  import type { Span } from '../../core/model/problem';
  import type { ErrorView } from '../../views/decode/error';
  import Prose from '../parts/Prose.svelte';

  interface Props {
    view: ErrorView;
    /** The details wait for a click, to leave room for a long conversation. */
    isBrief?: boolean;
    onreveal: (span: Span) => void;
  }

  const { view, isBrief = false, onreveal }: Props = $props();

  let isOpen = $state(false);

  const { place } = $derived(view);
</script>

<section class="card" aria-label="What went wrong">
  <header>
    <h2 class="prose"><Prose text={view.what} /></h2>
    <p>
      {view.outlook}
      {#if isBrief}<button class="link" aria-expanded={isOpen} onclick={() => (isOpen = !isOpen)}>
          What to do
        </button>{/if}
    </p>
  </header>
  <dl class="prose" hidden={isBrief && !isOpen}>
    {#if place}
      <dt>Where</dt>
      <dd>
        It points at <Prose text={place.name} />:
        <button class="link" onclick={() => onreveal(place.span)}>{place.path}</button>
      </dd>
    {/if}
    <dt>What to do</dt>
    <dd><Prose text={view.remedy} /> {view.next}</dd>
    {#if view.wayOut}
      <dt>If you cannot edit it</dt>
      <dd>{view.wayOut}</dd>
    {/if}
    {#if view.serverNotes.length > 0}
      <dt>This server</dt>
      <dd><Prose text={view.serverNotes.join(' ')} /></dd>
    {/if}
    <dt>The error</dt>
    <dd class="mono muted">{view.words}</dd>
  </dl>
</section>

<style>
  section {
    flex: none;
    container-type: inline-size;
    overflow-wrap: anywhere;
  }

  header {
    padding: 9px 12px;
    background: var(--error-wash);
  }

  h2 {
    font-size: 14px;
  }

  dl {
    display: grid;
    grid-template-columns: max-content 1fr;
    gap: 5px 16px;
    align-items: baseline;
    margin: 0;
    padding: 9px 12px;
  }

  dl[hidden] {
    display: none;
  }

  dt {
    color: var(--muted);
    font-size: 12px;
    font-weight: 500;
  }

  dd {
    margin: 0;
  }

  @container (width < 480px) {
    dl {
      display: block;
    }

    dd + dt {
      margin-top: 8px;
    }
  }
</style>
