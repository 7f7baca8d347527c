<!-- @component The verdict on the chosen item, then every problem in the paste. -->
<script lang="ts">
  import { FORMAT_LIST, formatName } from '../../core/formats';
  import { count } from '../../core/words';
  import type { ShownProblem, Summary } from '../../views/decode/summary';
  import { store } from '../../workspace/store.svelte';
  import Badge from '../parts/Badge.svelte';
  import ProblemRow from '../parts/ProblemRow.svelte';

  const { summary, index, onreveal }: { summary: Summary; index: number; onreveal: (problem: ShownProblem) => void } =
    $props();

  const item = $derived(summary.items[index]);
  const { accepted, format } = $derived(store.workspace.decode);

  function placeOf({ line, place, event }: ShownProblem): string {
    return [line && `Line ${line}`, event === undefined ? place : `event ${event + 1}`].filter(Boolean).join(' · ');
  }

  function refusalsOf({
    item: about = -1,
    refusal,
    source,
  }: ShownProblem): { name: string; refusal?: typeof refusal; source?: string }[] {
    const id = summary.items[about]?.format;
    return [{ name: id ? formatName(id) : 'Rule', refusal, source }];
  }

  function toggleFix(key: string, about?: number): void {
    store.updateDecode({
      item: about,
      mode: 'act',
      accepted: accepted.includes(key) ? accepted.filter((other) => other !== key) : [...accepted, key],
    });
  }
</script>

<section class="card" aria-label="Verdict">
  <div class="card-head">
    {#if summary.items.length > 1}
      <h2 class="unseen">{item?.title}</h2>
      <select
        class="field"
        aria-label="Part of the paste"
        value={index}
        onchange={(event) =>
          store.updateDecode({ item: Number(event.currentTarget.value), event: undefined, results: {}, accepted: [] })}
      >
        {#each summary.items as { title }, position (position)}<option value={position}>
            {position + 1} of {summary.totals.items}: {title}
          </option>{/each}
      </select>
    {:else}
      <h2>{item?.title ?? 'Nothing was decoded'}</h2>
    {/if}
    <span class="muted facts">{item?.facts}</span>
    {#if item?.kind === 'request'}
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
    <span role="status">
      {#if item}<Badge {...item.verdict} />{/if}
    </span>
  </div>
  {#if summary.problems.length > 0}
    <ul class="scroll" aria-label="Problems">
      {#each summary.problems as problem, position (position)}
        {const { fix } = $derived(problem)}
        <ProblemRow
          severity={problem.severity}
          message={problem.message}
          place={placeOf(problem)}
          refusals={refusalsOf(problem)}
          onreveal={() => onreveal(problem)}
        >
          {#snippet action()}
            {#if fix?.certain}
              <span class="muted">Fixed in the corrected request</span>
            {:else if fix}
              {const isOn = $derived(accepted.includes(fix.key))}
              <button class="button small" aria-pressed={isOn} onclick={() => toggleFix(fix.key, problem.item)}>
                {isOn ? '✓ ' : ''}{fix.label}
              </button>
            {/if}
          {/snippet}
        </ProblemRow>
      {/each}
      {#if summary.totals.problems > summary.problems.length}
        <li class="muted more">And {count(summary.totals.problems - summary.problems.length, 'more problem')}.</li>
      {/if}
    </ul>
  {/if}
</section>

<style>
  section {
    flex: none;
  }

  .card-head {
    flex-wrap: wrap;
    min-height: 42px;
  }

  .card-head:last-child {
    border-bottom: 0;
  }

  h2,
  select:not(.read) {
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

  ul {
    max-height: 30dvh;
  }

  .more {
    padding: 8px 12px;
  }
</style>
