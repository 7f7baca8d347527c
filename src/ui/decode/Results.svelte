<!-- @component A field for the result of each call that waits for one. -->
<script lang="ts">
  import type { AwaitedCall } from '../../views/decode/results';
  import { store } from '../../workspace/store.svelte';
  import Toggle from '../parts/Toggle.svelte';

  const { calls }: { calls: AwaitedCall[] } = $props();

  const { results } = $derived(store.workspace.decode);
</script>

<div class="results scroll">
  {#each calls as { key, tool, id, ...shown } (key)}
    {const { text, isError } = $derived(results[key] ?? shown)}
    {const set = $derived((change: Partial<typeof shown>): void =>
      store.updateDecode({ results: { ...results, [key]: { text, isError, tool, ...change } } }),
    )}
    <div class="toolbar">
      <label class="result grow">
        <span class="muted one-line">Result of <span class="mono">{tool} {calls.length > 1 ? id : ''}</span></span>
        <input
          class="field mono grow"
          spellcheck="false"
          value={text}
          oninput={(event) => set({ text: event.currentTarget.value })}
        />
      </label>
      <Toggle label="Failed" checked={isError} onchange={(checked) => set({ isError: checked })} />
    </div>
  {/each}
</div>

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
