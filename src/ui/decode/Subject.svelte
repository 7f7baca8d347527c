<!-- @component Everything below the verdict. A short paste shows its rows and lanes together, and a long one has tabs. -->
<script lang="ts">
  import type { Overview } from '../../views/decode/overview';
  import type { Row } from '../../views/decode/row';
  import type { Tab } from '../../views/decode/summary';
  import { store } from '../../workspace/store.svelte';
  import Segmented from '../parts/Segmented.svelte';
  import Toggle from '../parts/Toggle.svelte';
  import Compare from './Compare.svelte';
  import Conversation from './Conversation.svelte';
  import { decoding } from './decoding.svelte';
  import GoOn from './GoOn.svelte';
  import { selection } from './selection.svelte';
  import ToolUse from './ToolUse.svelte';
  import Wire from './Wire.svelte';

  const { overview, rows }: { overview: Overview; rows: Row[] } = $props();

  const { detail, summary } = $derived(decoding);
  const { tab, hasTabs } = $derived(selection);
  const tabs = $derived<[Tab, string][]>([
    ['conversation', 'Conversation'],
    ['wire', 'Wire'],
    ...(summary?.canCompare ? [['compare', 'Compare'] satisfies [Tab, string]] : []),
    ...(overview.hasTools ? [['tools', 'Tools'] satisfies [Tab, string]] : []),
  ]);

  let query = $state('');
  let problemsOnly = $state(false);
</script>

{#if hasTabs}
  <div class="toolbar">
    <Segmented label="View" options={tabs} value={tab} onchange={(next) => store.updateDecode({ tab: next })} />
    {#if tab === 'conversation' && overview.isLong}
      <input class="field" type="search" aria-label="Search turns" placeholder="Search turns" bind:value={query} />
      <Toggle label="Problems only" checked={problemsOnly} onchange={(checked) => (problemsOnly = checked)} />
    {/if}
    <span class="grow"></span>
    <GoOn />
  </div>
  {#if tab === 'conversation'}
    {#key overview.position}
      <Conversation {rows} isTall {...overview.isLong && { query, problemsOnly }} />
    {/key}
  {:else if tab === 'compare'}
    <Compare />
  {:else if tab === 'tools'}
    <ToolUse />
  {/if}
{:else if rows.length > 0}
  {#key overview.position}<Conversation {rows} />{/key}
{/if}
{#if detail && detail.kind !== 'error' && selection.showsLanes}<Wire {detail} items={overview.items} />{/if}

<style>
  input {
    flex: 20 1 100px;
    width: 0;
    max-width: 220px;
  }
</style>
