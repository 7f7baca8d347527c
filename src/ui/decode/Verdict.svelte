<!-- @component What the paste holds and how it fares: the verdict, every problem, and the chart of a run. -->
<script lang="ts">
  import { FORMAT_LIST } from '../../core/formats';
  import type { Overview } from '../../views/decode/overview';
  import type { Summary } from '../../views/decode/summary';
  import { store } from '../../workspace/store.svelte';
  import Badge from '../parts/Badge.svelte';
  import Disclosure from '../parts/Disclosure.svelte';
  import Prose from '../parts/Prose.svelte';
  import Chart from './Chart.svelte';
  import { decoding } from './decoding.svelte';
  import ErrorCard from './ErrorCard.svelte';
  import ErrorServer from './ErrorServer.svelte';
  import Problems from './Problems.svelte';
  import { selection } from './selection.svelte';

  const { summary, overview }: { summary: Summary; overview?: Overview } = $props();

  const { format, server } = $derived(store.workspace.decode);
  const { detail } = $derived(decoding);
  const isLeakedCall = $derived(summary.groups.some(({ first }) => first.id === 'leaked-call'));

  function chooseSubject(position: number): void {
    const item = summary.subjects[position]?.item;
    selection.choose(item);
    selection.scrollTo();
    selection.place = { item };
  }
</script>

<section class="card" aria-label="Verdict">
  <div class="card-head">
    {#if overview && summary.subjects.length > 1}
      <h2 class="unseen">{overview.title}</h2>
      <select
        class="field title"
        aria-label="Part of the paste"
        value={overview.position}
        onchange={(event) => chooseSubject(Number(event.currentTarget.value))}
      >
        {#each summary.subjects as { name }, position (position)}<option value={position}>{name}</option>{/each}
      </select>
    {:else}
      <h2 class="title">{overview?.title ?? (isLeakedCall ? 'A call that came as text' : 'Nothing was decoded')}</h2>
    {/if}
    <span class="muted facts">{overview?.facts}</span>
    {#if overview?.kind === 'request' && (overview.bars.length === 0 || format)}
      <select
        class="field read"
        aria-label="Read it as"
        value={format ?? ''}
        onchange={(event) => store.updateDecode({ format: event.currentTarget.value || undefined })}
      >
        <option value="">Format: detected</option>
        {#each FORMAT_LIST as { id, name } (id)}<option value={id}>As {name}</option>{/each}
      </select>
    {/if}
    {#if overview?.kind === 'request' || overview?.kind === 'error'}
      <ErrorServer value={server} known={overview.server} onchange={(id) => store.updateDecode({ server: id })} />
    {/if}
    <span role="status">
      {#if overview?.verdict}<Badge {...overview.verdict} />{/if}
    </span>
  </div>
  {#if detail?.error}
    {const { turn } = $derived(detail.error)}
    <ErrorCard view={detail.error} isBrief={overview?.isLong} onreveal={(span) => selection.goToSpan(span, turn)} />
  {/if}
  <Problems groups={summary.groups} />
  {#if detail?.printRequest}
    <div class="history muted">
      <Disclosure summary="This is not the request that the provider gets. Here is how to see that one.">
        <p><Prose text={detail.printRequest} /></p>
      </Disclosure>
    </div>
  {/if}
  {#if overview && overview.bars.length > 0}<Chart bars={overview.bars} />{/if}
</section>

<style>
  section {
    flex: none;
  }

  section > :global(:not(:first-child)) {
    border: 0;
    border-top: 1px solid var(--line);
    border-radius: 0;
  }

  .card-head {
    flex-wrap: wrap;
    min-height: 42px;
    border-bottom: 0;
  }

  .title {
    max-width: 100%;
    font-size: 14px;
    font-weight: 600;
  }

  .facts {
    flex: 1 0 auto;
    max-width: 100%;
  }

  .read {
    min-height: 24px;
    padding-block: 0;
    font-size: 12px;
  }

  .history {
    padding: 4px 12px;
  }
</style>
