<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import { FORMATS, presentCalls, PathMap, type Path } from '../../core';
  import { handlerWorker } from '../../sandbox/handlers';
  import { schemaWorker } from '../../sandbox/schemas';
  import { store } from '../../workspace/store.svelte';
  import CodeView from '../parts/CodeView.svelte';
  import Lanes from '../parts/Lanes.svelte';
  import Prose from '../parts/Prose.svelte';
  import Split from '../parts/Split.svelte';
  import { currentRun } from './run.svelte';
  import RunSettings from './RunSettings.svelte';
  import StepLane from './StepLane.svelte';
  import Stepper from './Stepper.svelte';

  const run = currentRun();

  let pointed = $state.raw<Path>();
  let followUp = $state('');

  const normalised = $derived(
    run.lanes.flatMap(({ steps, loop: { format } }) => {
      const step = steps[run.index];
      return step?.kind === 'normalise' && step.calls.length > 0 ? [{ format, ...presentCalls(step.calls) }] : [];
    }),
  );

  // Until something has been sent, the first request simply follows the setup.
  $effect(() => {
    if (run.isStale && run.isPristine) void untrack(() => run.restart());
  });

  onMount(() => {
    schemaWorker.warm();
    handlerWorker.warm();
    import('../../mock/server').catch(() => undefined);
  });

  function sendFollowUp(event: SubmitEvent): void {
    event.preventDefault();
    void run.followUp(followUp);
    followUp = '';
  }
</script>

<Split>
  {#snippet left()}<RunSettings />{/snippet}
  {#snippet right()}
    <Stepper {run} />
    {#if run.fault}
      <div class="card fault" role="alert">
        <h2>The tools cannot be read</h2>
        <p><Prose text={run.fault.message} /></p>
        <button class="button" onclick={() => store.show('define')}>Mend them in Define</button>
      </div>
    {:else}
      <Lanes>
        {#snippet lane(format)}
          {const own = $derived(run.lanes[FORMATS.indexOf(format)])}
          {#if own}<StepLane {run} lane={own} {pointed} onpoint={(path) => (pointed = path)} />{/if}
        {/snippet}
      </Lanes>
    {/if}
    {#if normalised.length > 0}
      <section class="card normalised" aria-label="Normalised calls">
        <div class="card-head">
          <h2>Normalised calls</h2>
          <span class="muted one-line">one <code>ToolCall</code> type, whichever API replied</span>
        </div>
        <div class="columns">
          {#each normalised as { format, json, links } (format.id)}
            <CodeView
              label="Calls from {format.name}"
              text={json}
              lit={pointed && new PathMap(links).follow(pointed)}
              onpoint={(path) => (pointed = path && ['call', ...path])}
            />
          {/each}
        </div>
      </section>
    {/if}
    {#if run.canFollowUp}
      <form class="toolbar" onsubmit={sendFollowUp}>
        <input
          class="field grow"
          aria-label="Follow-up message"
          placeholder="Say something more…"
          required
          bind:value={followUp}
        />
        <button class="button">Add follow-up</button>
      </form>
    {/if}
  {/snippet}
</Split>

<style>
  .fault {
    flex: 1;
    gap: 10px;
    align-items: center;
    justify-content: center;
    padding: 32px;
  }

  .normalised {
    flex: none;
  }

  .columns {
    display: grid;
    grid-template-rows: minmax(0, 1fr);
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-flow: column;
    gap: var(--gap);
    max-height: 24dvh;
  }

  @container results (width < 700px) {
    .columns {
      display: block;
      max-height: none;
    }
  }
</style>
