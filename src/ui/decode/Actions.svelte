<!-- @component What can be done with the chosen item: its lanes, its results, and the way on to Define and Run. -->
<script lang="ts">
  import type { Path } from '../../core/json/path';
  import type { HandOver } from '../../views/decode/hand-over';
  import type { Summary } from '../../views/decode/summary';
  import type { Detail } from '../../workers/decoder.worker';
  import { store } from '../../workspace/store.svelte';
  import { createWorkspace, type View } from '../../workspace/workspace';
  import Badge from '../parts/Badge.svelte';
  import Lane from '../parts/Lane.svelte';
  import Lanes from '../parts/Lanes.svelte';
  import Segmented from '../parts/Segmented.svelte';

  interface Props {
    kind: Summary['items'][number]['kind'];
    lanes: NonNullable<Detail['lanes']>;
    calls: Detail['calls'];
    pointed?: Path;
    onpoint: (path: Path | undefined) => void;
    handOver: () => Promise<HandOver | undefined>;
  }

  const { kind, lanes, calls, pointed, onpoint, handOver }: Props = $props();

  const { mode, results } = $derived(store.workspace.decode);
  const hasResults = $derived(
    kind === 'reply' && mode === 'act' && Object.values(lanes).every(({ json }) => json !== '[]'),
  );

  /** The tools here take the place of Define's, so they open as a workspace of their own. */
  async function goOn(view: View): Promise<void> {
    const { tools, history, switches, left = [] } = (await handOver()) ?? {};
    const { setup, decode, lanes: shown } = store.workspace;
    if (tools === undefined && (view === 'define' || !history)) {
      store.notice = 'This paste declares no tools and makes no calls.';
      return;
    }
    const taken = { tools: tools ?? setup.tools, message: setup.message, switches: { ...switches, strict: false } };
    store.open(
      createWorkspace({
        view,
        decode,
        lanes: shown,
        setup: { ...taken, history: view === 'run' ? history : undefined },
      }),
    );
    if (view === 'run' && left.length > 0)
      store.notice = `Run has no switch for ${left.join(', ')}. To send that too, edit the request.`;
  }
</script>

<div class="toolbar">
  {#if kind !== 'tools'}
    <Segmented
      label="Show"
      options={kind === 'reply'
        ? [
            ['act', 'What to send next'],
            ['pasted', 'In each format'],
          ]
        : [
            ['act', 'Corrected'],
            ['pasted', 'As pasted'],
          ]}
      value={mode}
      onchange={(next) => store.updateDecode({ mode: next })}
    />
  {/if}
  <span class="grow"></span>
  <div class="toolbar">
    <button class="button" onclick={() => goOn('define')}>Open tools in Define</button>
    <button class="button" onclick={() => goOn('run')}>Continue in Run</button>
  </div>
</div>
{#if hasResults && calls.length > 0}
  <div class="results scroll">
    {#each calls as call, index (index)}
      {const { text, isError } = $derived(results[index] ?? call)}
      {const set = $derived((change: Partial<typeof call>): void =>
        store.updateDecode({ results: { ...results, [index]: { text, isError, ...change } } }),
      )}
      <div class="toolbar">
        <label class="result grow">
          <span class="muted one-line">Result of <span class="mono">{call.name}</span></span>
          <input
            class="field mono grow"
            spellcheck="false"
            value={text}
            oninput={(event) => set({ text: event.currentTarget.value })}
          />
        </label>
        <label class="button">
          <input
            type="checkbox"
            checked={isError}
            onchange={(event) => set({ isError: event.currentTarget.checked })}
          />Failed
        </label>
      </div>
    {/each}
  </div>
{/if}
<Lanes>
  {#snippet lane(format)}
    {const content = $derived(lanes[format.id])}
    {#if content}<Lane
        {format}
        {content}
        remarks={content.remarks}
        problems={content.problems}
        followMarks
        {pointed}
        {onpoint}
      >
        {#snippet status()}<Badge
            text={content.label}
            tone={content.label === 'Corrected' ? 'fine' : 'info'}
          />{/snippet}
      </Lane>{/if}
  {/snippet}
</Lanes>

<style>
  .results {
    display: grid;
    flex: none;
    gap: 4px;
    max-height: 110px;
  }

  .result {
    display: flex;
    gap: 8px;
    align-items: center;
  }

  .result > span {
    max-width: 40%;
  }
</style>
