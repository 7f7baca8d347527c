<script lang="ts">
  import { formatName } from '../../core/formats';
  import type { Span } from '../../core/model/problem';
  import { lineFinder } from '../../core/text/excerpt';
  import { applyTextEdits } from '../../core/text/text-edits';
  import { count } from '../../core/words';
  import type { DefineProblem, Definition } from '../../views/define/describe';
  import { store } from '../../workspace/store.svelte';
  import Badge from '../parts/Badge.svelte';
  import ProblemRow from '../parts/ProblemRow.svelte';
  import ToolTable from './ToolTable.svelte';

  interface Props {
    problems: readonly DefineProblem[];
    /** Absent while the text is broken. */
    current?: Definition;
    onreveal: (span: Span) => void;
  }

  const { problems, current, onreveal }: Props = $props();

  const MAX_SHOWN = 60;

  const text = $derived(store.workspace.setup.tools);
  const lineOf = $derived(lineFinder(current?.text ?? text));
  let lastFix = $state.raw<{ before: string; after: string }>();

  function apply({ edits }: NonNullable<DefineProblem['fix']>): void {
    // The edits are offsets into the text that was read, which typing may have overtaken.
    if (current?.text !== text) return;
    lastFix = { before: text, after: applyTextEdits(text, edits) };
    store.updateSetup({ tools: lastFix.after });
  }
</script>

<div class={['panels', { list: current?.isChecked && current.tools.length > 1 }]}>
  <section class="card" aria-label="Problems">
    <div class="card-head">
      <h2>Problems</h2>
      <Badge text={String(problems.length)} tone={problems[0]?.severity} />
      <span class="grow"></span>
      {#if lastFix?.after === text}
        <button class="button small" onclick={() => store.updateSetup({ tools: lastFix?.before })}>Undo the fix</button>
      {/if}
    </div>
    <ul class="scroll">
      {#each problems.slice(0, MAX_SHOWN) as { severity, message, span, refusals, fix }, index (index)}
        <ProblemRow
          {severity}
          {message}
          place={span && `Line ${lineOf(span.start)}`}
          refusals={refusals.map((refusal) => ({ ...refusal, name: formatName(refusal.format) }))}
          onreveal={() => span && onreveal(span)}
        >
          {#snippet action()}
            {#if fix}<button class="button small" onclick={() => apply(fix)}>{fix.label}</button>{/if}
          {/snippet}
        </ProblemRow>
      {:else}
        <li class="none">{current?.isChecked ? 'No rule of these APIs is broken.' : 'Checking…'}</li>
      {/each}
      {#if problems.length > MAX_SHOWN}<li class="none">
          And {count(problems.length - MAX_SHOWN, 'more problem')}.
        </li>{/if}
    </ul>
  </section>
  {#if current?.isChecked && current.tools.length > 1}
    <div class="card">
      <div class="scroll"><ToolTable tools={current.tools} onreveal={({ span }) => onreveal(span)} /></div>
    </div>
  {/if}
</div>

<style>
  .panels {
    display: grid;
    flex: none;
    gap: var(--gap);
  }

  .card {
    max-height: 25dvh;
  }

  .none {
    padding: 8px 12px;
    color: var(--muted);
  }

  @container results (width > 760px) {
    .list {
      grid-template-columns: minmax(0, 1fr) minmax(0, max(380px, 38%));
    }
  }

  @media (width < 860px) {
    .card {
      max-height: 60dvh;
    }
  }
</style>
