<script lang="ts">
  import type { Switches } from '../../core/loop/opening';
  import { store } from '../../workspace/store.svelte';
  import Segmented from '../parts/Segmented.svelte';
  import Toggle from '../parts/Toggle.svelte';
  import { definition } from './definition.svelte';

  const tools = $derived(definition.good?.tools ?? []);
  const switches = $derived(store.workspace.setup.switches);
  const names = $derived([...new Set(tools.filter(({ isFunction }) => isFunction).map(({ name }) => name))]);
  const chosen = $derived(names.includes(switches.chosen) ? switches.chosen : (names[0] ?? ''));

  /** These settings sit beside the tools, so changing one shows the whole request. */
  function changeRequest(change: Partial<Switches>): void {
    store.updateSwitches(change);
    store.update({ wholeRequest: true });
  }

  function choose(value: string): void {
    const [choice, name] = value.split(/:(.*)/s) as [Switches['choice'], string?];
    changeRequest({ choice, chosen: name ?? switches.chosen });
  }
</script>

<div class="toolbar">
  <Segmented
    label="Use the definition as"
    options={[
      ['tool', 'Tool call'],
      ['structured', 'Structured output'],
      ['forced', 'Forced tool'],
    ]}
    value={switches.purpose}
    onchange={(purpose) => store.updateSwitches({ purpose })}
  />
  <select
    class="field"
    aria-label="Strict"
    bind:value={() => switches.strict, (strict) => store.updateSwitches({ strict })}
  >
    <option value="auto">Strict: where it can be</option>
    <option value={true}>Strict: on</option>
    <option value={false}>Strict: off</option>
  </select>
  {#if switches.purpose === 'tool'}
    <select
      class="field"
      aria-label="Tool choice"
      value={switches.choice === 'tool' ? `tool:${chosen}` : switches.choice}
      onchange={(event) => choose(event.currentTarget.value)}
    >
      {#each ['auto', 'none', 'required'] as choice (choice)}<option value={choice}>
          Tool choice: {choice}
        </option>{/each}
      {#each names as name (name)}<option value="tool:{name}">Only {name}</option>{/each}
    </select>
    <Toggle label="Parallel calls" checked={switches.parallel} onchange={(parallel) => changeRequest({ parallel })} />
  {:else if names.length > 1}
    <select
      class="field"
      aria-label="Shape of the answer"
      value={chosen}
      onchange={(event) => store.updateSwitches({ chosen: event.currentTarget.value })}
    >
      {#each names as name (name)}<option value={name}>Shape: {name}</option>{/each}
    </select>
  {/if}
  <div class="end">
    <Segmented
      label="Show"
      options={[
        ['tool', 'Tool'],
        ['request', 'Whole request'],
      ]}
      value={store.workspace.wholeRequest ? 'request' : 'tool'}
      onchange={(shown) => store.update({ wholeRequest: shown === 'request' })}
    />
  </div>
</div>

<style>
  .end {
    margin-left: auto;
  }

  /* One row at the width of a laptop. */
  @container results (700px <= width < 1000px) {
    .toolbar {
      font-size: 12px;
    }
  }

  select {
    field-sizing: content;
    max-width: 190px;
    font-weight: 500;
  }
</style>
