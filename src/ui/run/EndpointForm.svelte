<script lang="ts">
  import type { BasicFormat } from '../../core/formats/wire-format';
  import { count } from '../../core/words';
  import { originOf } from '../../transport/endpoint';
  import { listModels } from '../../transport/live';
  import { presetsFor } from '../../transport/presets';
  import { live } from '../../transport/settings.svelte';
  import Badge from '../parts/Badge.svelte';

  const { format, open }: { format: BasicFormat; open: boolean } = $props();

  const id = $props.id();
  const endpoint = $derived(live.endpointOf(format));
  const presets = $derived(presetsFor(format));
  let models = $state.raw<string[]>([]);
  let outcome = $state('');

  function setBaseUrl(baseUrl: string, key?: string): void {
    const hadKey = endpoint.key !== '';
    live.update(format, { baseUrl, ...(key && { key }) });
    models = [];
    if (hadKey && endpoint.key === '') outcome = 'The key was cleared, because it was entered for another server.';
  }

  async function fetchModels(): Promise<void> {
    outcome = 'Asking the server…';
    const { ids, failure } = await listModels(format, endpoint);
    models = ids;
    outcome = failure ?? `${count(ids.length, 'model')}. Clear the field to see them all.`;
  }
</script>

<details {open} style:--lane={format.colour}>
  <summary>
    {format.name}
    <Badge
      tone={endpoint.key ? 'warning' : 'info'}
      text={endpoint.key ? (originOf(endpoint.baseUrl)?.replace(/^\w+:\/\//, '') ?? 'No server') : 'No key: mock'}
    />
  </summary>
  <div class="form" role="group" aria-label="{format.name} server">
    <label for="{id}-preset">Preset</label>
    <select
      id="{id}-preset"
      class="field"
      value={presets.some(({ baseUrl }) => baseUrl === endpoint.baseUrl) ? endpoint.baseUrl : ''}
      onchange={({ currentTarget: { value } }) =>
        setBaseUrl(value, presets.find(({ baseUrl }) => baseUrl === value)?.localKey)}
    >
      {#each presets as { name, baseUrl } (name)}<option value={baseUrl}>{name}</option>{/each}
      <option value="" disabled>Another server</option>
    </select>
    <label for="{id}-url">Base URL</label>
    <input
      id="{id}-url"
      class="field mono"
      type="url"
      spellcheck="false"
      value={endpoint.baseUrl}
      oninput={(event) => setBaseUrl(event.currentTarget.value)}
    />
    <label for="{id}-key">Key</label>
    <input
      id="{id}-key"
      class="field mono"
      type="password"
      autocomplete="off"
      value={endpoint.key}
      oninput={(event) => live.update(format, { key: event.currentTarget.value })}
    />
    {#if format.vendor.workspaceHeader}
      <label for="{id}-workspace">Workspace</label>
      <input
        id="{id}-workspace"
        class="field mono"
        spellcheck="false"
        placeholder="Only if the API asks for its id"
        value={endpoint.workspace ?? ''}
        oninput={(event) => live.update(format, { workspace: event.currentTarget.value })}
      />
    {/if}
    <label for="{id}-model">Model</label>
    <div class="model">
      <input
        id="{id}-model"
        class="field mono grow"
        list="{id}-models"
        spellcheck="false"
        value={endpoint.model}
        oninput={(event) => live.update(format, { model: event.currentTarget.value })}
      />
      <button class="button" aria-label="List models" onclick={fetchModels}>List</button>
    </div>
    <datalist id="{id}-models">
      {#each models as model, index (index)}<option value={model}></option>{/each}
    </datalist>
    {#if format.vendor.browserAdvice}<p class="muted">{format.vendor.browserAdvice}</p>{/if}
    <p class="muted" role="status">{outcome}</p>
  </div>
</details>

<style>
  details {
    padding-left: 10px;
    border-left: 3px solid var(--lane);
  }

  summary {
    padding-block: 3px;
    font-weight: 600;
    cursor: pointer;
  }

  .form {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 5px 8px;
    align-items: center;
    padding-top: 4px;
  }

  .model {
    display: flex;
    gap: 5px;
  }

  p {
    grid-column: span 2;
    overflow-wrap: anywhere;
  }
</style>
