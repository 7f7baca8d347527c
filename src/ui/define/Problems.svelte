<!-- @component Sits under the editor. With nothing to say it is one line, and its list is not even loaded. -->
<script lang="ts">
  import type { Span } from '../../core/model/problem';
  import type { DefineProblem, Definition } from '../../views/define/describe';
  import Badge from '../parts/Badge.svelte';
  import Lazy from '../shell/Lazy.svelte';
  import type { Fixes } from './fixes.svelte';

  interface Props {
    problems: readonly DefineProblem[];
    /** Absent while the text is broken. */
    current?: Definition;
    onreveal: (span: Span) => void;
  }

  const { problems, current, onreveal }: Props = $props();

  let panel: HTMLElement;
  let fixes = $state.raw<Fixes>();
  const fixable = $derived(problems.filter(({ textFix }) => textFix));

  async function loadList(): Promise<typeof import('./ProblemList.svelte')> {
    const [list, { Fixes }] = await Promise.all([import('./ProblemList.svelte'), import('./fixes.svelte')]);
    // A fix takes its own button away, so the focus is kept here.
    fixes ??= new Fixes(() => panel.focus({ preventScroll: true }));
    return list;
  }
</script>

<section bind:this={panel} class="card" aria-label="Problems" aria-busy={fixes?.isBusy ?? false} tabindex="-1">
  <div class={['card-head', { alone: problems.length === 0 }]}>
    <h2>Problems</h2>
    {#if problems.length > 0}
      <Badge text={String(problems.length)} tone={problems[0]?.severity} />
      <span class="grow"></span>
    {:else}
      <span class="muted grow">{current?.reports ? 'No problem was found.' : 'Checking…'}</span>
    {/if}
    {#if fixes?.canUndo}<button class="button small" onclick={(event) => fixes?.undo(event)}>Undo the fix</button>{/if}
    {#if fixes && fixable.length > 1}
      <button class="button small" onclick={(event) => fixes?.applyAll(event, fixable)}>
        Fix all {fixable.length}
      </button>
    {/if}
  </div>
  {#if problems.length > 0}
    <Lazy load={loadList} props={{ problems, text: current?.text, fixes, onreveal }} />
  {/if}
</section>

<style>
  section {
    flex: none;
    max-height: 45dvh;
  }

  .alone {
    border-bottom: 0;
  }
</style>
