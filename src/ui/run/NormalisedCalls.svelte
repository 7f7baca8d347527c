<script lang="ts">
  import { presentCalls, type Path } from '../../core';
  import type { Run } from './run.svelte';

  const { run, pointed, onpoint }: { run: Run; pointed?: Path; onpoint: (path: Path | undefined) => void } = $props();

  const rows = $derived(
    run.lanes.flatMap(({ steps, loop: { format } }) => {
      const step = steps[run.index];
      return step?.kind === 'normalise'
        ? presentCalls(step.calls).map((call, index) => ({ format, index, ...call }))
        : [];
    }),
  );
</script>

{#if rows.length > 0}
  <section class="card" aria-label="Normalised calls">
    <div class="card-head">
      <h2>Normalised calls</h2>
      <span class="muted one-line">one <code>ToolCall</code> type, whichever API replied</span>
    </div>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (what scrolls must be reachable by keyboard) -->
    <div class="scroll" tabindex="0">
      <table class="table">
        <thead>
          <tr>
            <th scope="col">From</th>
            {#each ['id', 'name', 'args'] as field (field)}<th scope="col" class="mono">{field}</th>{/each}
          </tr>
        </thead>
        <tbody>
          {#each rows as { format, index, id, name, args }, position (position)}
            <tr
              class={{ lit: pointed?.[0] === 'call' && pointed[1] === index }}
              onpointerenter={() => onpoint(['call', index])}
              onpointerleave={() => onpoint(undefined)}
            >
              <th scope="row" style:box-shadow="inset 3px 0 var(--{format.id})">{format.name}</th>
              <td class="mono">{id}</td>
              <td class="mono">{name}</td>
              <td class="mono args">{args}</td>
            </tr>
          {/each}
        </tbody>
      </table>
    </div>
  </section>
{/if}

<style>
  section {
    flex: none;
    max-height: max(170px, 26dvh);
  }

  th {
    white-space: nowrap;
  }

  .args {
    width: 55%;
    min-width: 260px;
    color: var(--string);
    overflow-wrap: anywhere;
  }

  .lit {
    background: var(--lit);
  }
</style>
