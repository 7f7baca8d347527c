<script lang="ts">
  import type { ToolRow, ToolVerdict } from '../../views/define/describe';
  import { shownLanes } from '../parts/lanes.svelte';

  const { tools, onreveal }: { tools: readonly ToolRow[]; onreveal: (tool: ToolRow) => void } = $props();

  const MAX_ROWS = 500;
  const WORDS: Record<ToolVerdict, string> = {
    fine: '✓ Valid',
    info: '✓ Valid',
    warning: '! Doubtful',
    error: '× Refused',
    absent: '− Left out',
  };
</script>

<table class="table">
  <caption class="unseen">Each tool's verdict in each format</caption>
  <thead>
    <tr>
      <th scope="col">Tool</th>
      {#each shownLanes.formats as { id, name } (id)}<th scope="col">{name}</th>{/each}
    </tr>
  </thead>
  <tbody>
    {#each tools.slice(0, MAX_ROWS) as tool, index (index)}
      <tr>
        <th scope="row">
          <button class="link mono" onclick={() => onreveal(tool)}>{tool.name || '(no name)'}</button>
        </th>
        {#each shownLanes.formats as { id } (id)}<td class={tool.verdicts[id]}>
            {WORDS[tool.verdicts[id] ?? 'absent']}
          </td>{/each}
      </tr>
    {/each}
  </tbody>
</table>

<style>
  th {
    overflow-wrap: anywhere;
  }

  .table :is(th, td) {
    padding-inline: 8px;
  }

  .table thead th {
    white-space: normal;
  }

  td {
    color: var(--fine);
    font-size: 12px;
    white-space: nowrap;
  }

  .error {
    color: var(--error);
    font-weight: 600;
  }

  .warning {
    color: var(--warning);
  }

  .absent {
    color: var(--muted);
  }
</style>
