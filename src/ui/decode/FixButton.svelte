<!-- @component The way to a problem's fix. A certain fix is already made; any other is the user's to choose. -->
<script lang="ts">
  import type { ShownProblem } from '../../views/decode/problems';
  import { store } from '../../workspace/store.svelte';
  import { decoding } from './decoding.svelte';
  import { selection } from './selection.svelte';

  const { problem }: { problem: ShownProblem } = $props();

  const { fix, item } = $derived(problem);
  const { mode, accepted: all } = $derived(store.workspace.decode);
  const isChosen = $derived(item === decoding.detail?.item);
  const accepted = $derived(isChosen ? all : []);
  const isInView = $derived(isChosen && mode === 'act' && selection.showsLanes);

  function show(keys: string[]): void {
    selection.choose(isChosen ? undefined : item, { mode: 'act', tab: 'wire', accepted: keys });
    selection.scrollTo(problem);
  }
</script>

{#if fix?.certain && isInView}
  <span class="muted">Fixed in the corrected request</span>
{:else if fix?.certain}
  <button class="button small" onclick={() => show(accepted)}>Show the fix</button>
{:else if fix}
  {const isOn = $derived(accepted.includes(fix.key))}
  <button
    class="button small"
    aria-pressed={isOn}
    onclick={() => show(isOn ? accepted.filter((key) => key !== fix.key) : [...accepted, fix.key])}
  >
    {isOn ? '✓ ' : ''}{fix.label}
  </button>
{/if}
