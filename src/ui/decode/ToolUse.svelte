<!-- @component How much each tool was used in a run, and what it cost. -->
<script lang="ts">
  import { grouped } from '../../core/words';
  import { decoding } from './decoding.svelte';
  import { selection } from './selection.svelte';

  const asked = $derived(decoding.subject && decoding.ask((api) => api.toolUse(selection.item)));
</script>

<div class="card">
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (what scrolls must be reachable by keyboard) -->
  <div class="scroll" role="group" aria-label="Tools" tabindex="0">
    <table class="table">
      <thead>
        <tr>
          <th>Tool</th><th>Calls</th><th>Failed</th>
          <th>Tokens of its definition (estimate)</th><th>Tokens of its calls and results (estimate)</th>
        </tr>
      </thead>
      <tbody>
        {#await asked then uses}
          {#each uses ?? [] as { name, calls, failed, definition, traffic } (name)}
            <tr>
              <th class="mono" scope="row">{name}</th>
              <td>{grouped(calls)}</td>
              <td>{grouped(failed)}</td>
              <td>{definition === undefined ? 'Not declared' : `~${grouped(definition)}`}</td>
              <td>~{grouped(traffic)}</td>
            </tr>
          {/each}
        {/await}
      </tbody>
    </table>
  </div>
</div>

<style>
  .card {
    flex: 1 0 260px;
  }

  .table :is(td, thead th:not(:first-child)) {
    font-variant-numeric: tabular-nums;
    text-align: right;
  }
</style>
