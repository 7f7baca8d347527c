<script lang="ts">
  import { formatName } from '../../core/formats';
  import type { Span } from '../../core/model/problem';
  import { lineFinder } from '../../core/text/excerpt';
  import { grouped } from '../../core/words';
  import type { DefineProblem } from '../../views/define/describe';
  import { groupProblems, type Group } from '../../views/problem-groups';
  import { store } from '../../workspace/store.svelte';
  import Disclosure from '../parts/Disclosure.svelte';
  import Paged from '../parts/Paged.svelte';
  import ProblemRow from '../parts/ProblemRow.svelte';
  import type { Fixes } from './fixes.svelte';

  interface Props {
    problems: readonly DefineProblem[];
    /** The text that was read, if it could be. */
    text?: string;
    fixes?: Fixes;
    onreveal: (span: Span) => void;
  }

  const { problems, text, fixes, onreveal }: Props = $props();

  /** Folding away fewer than this would hide more than it saves. */
  const MIN_GROUP = 3;

  const lineOf = $derived(lineFinder(text ?? store.workspace.setup.tools));
  const groups = $derived(
    groupProblems(problems).flatMap((group) =>
      group.length < MIN_GROUP ? group.map((one): Group<DefineProblem> => [one]) : [group],
    ),
  );
</script>

{#snippet single(problem: DefineProblem)}{@render row([problem])}{/snippet}

{#snippet row(group: Group<DefineProblem>)}
  {const [{ severity, message, span, refusals, textFix: fix }, ...others] = $derived(group)}
  {const fixable = $derived(group.filter((problem) => problem.textFix))}
  <ProblemRow
    {severity}
    {message}
    place={span && `Line ${lineOf(span.start)}`}
    refusals={refusals.map((refusal) => ({ ...refusal, name: formatName(refusal.format) }))}
    onreveal={() => span && onreveal(span)}
  >
    {#snippet action()}
      {#if fix}<button class="button small" onclick={(event) => fixes?.apply(event, fix.edits)}>
          {fix.label}
        </button>{/if}
      {#if fixable.length > 1 && groups.length > 1}
        <button class="button small" onclick={(event) => fixes?.applyAll(event, fixable)}>
          Fix these {fixable.length}
        </button>
      {/if}
      {#if others.length > 0}
        <div class="others">
          <Disclosure summary="{grouped(others.length)} more of this kind">
            <ul><Paged items={others} item={single} /></ul>
          </Disclosure>
        </div>
      {/if}
    {/snippet}
  </ProblemRow>
{/snippet}

<ul class="scroll"><Paged items={groups} item={row} /></ul>

<style>
  .others {
    flex-basis: 100%;
    min-width: 0;
  }

  .others ul {
    margin-right: -8px;
    border-left: 2px solid var(--line);
  }

  .button {
    flex: initial;
    white-space: normal;
  }
</style>
