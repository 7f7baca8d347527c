<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import type { Path } from '../../core/json/path';
  import { loadMock } from '../../transport/mock';
  import { handlerWorker } from '../../workers/handlers';
  import { schemaWorker } from '../../workers/schemas';
  import { store } from '../../workspace/store.svelte';
  import Lanes from '../parts/Lanes.svelte';
  import Prose from '../parts/Prose.svelte';
  import Split from '../parts/Split.svelte';
  import NormalisedCalls from './NormalisedCalls.svelte';
  import { currentRun } from './run.svelte';
  import RunSettings from './RunSettings.svelte';
  import StepLane from './StepLane.svelte';
  import Stepper from './Stepper.svelte';
  import { focusNextStep } from './steps';

  const run = currentRun();

  let pointed = $state.raw<Path>();

  // Until something has been sent, the first request simply follows the setup.
  $effect(() => {
    if (run.isStale && run.isPristine) void untrack(() => run.restart());
  });

  onMount(() => {
    schemaWorker.warm();
    handlerWorker.warm();
    loadMock().catch(() => undefined);
  });

  function sendFollowUp(event: SubmitEvent): void {
    event.preventDefault();
    focusNextStep();
    void run.followUp(run.followUpDraft);
    run.followUpDraft = '';
  }
</script>

<Split resultsFirst>
  {#snippet left()}<RunSettings />{/snippet}
  {#snippet right()}
    <button class="link settings" onclick={() => document.getElementById('message')?.focus()}>
      Go to the message and the handlers ↓
    </button>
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
          {const own = $derived(run.lanes.find(({ loop }) => loop.format === format))}
          {#if own}<StepLane {run} lane={own} {pointed} onpoint={(path) => (pointed = path)} />{/if}
        {/snippet}
      </Lanes>
    {/if}
    <NormalisedCalls {run} {pointed} onpoint={(path) => (pointed = path)} />
    {#if run.canFollowUp}
      <form class="toolbar" onsubmit={sendFollowUp}>
        <input
          class="field grow"
          aria-label="Follow-up message"
          placeholder="Say something more…"
          required
          bind:value={run.followUpDraft}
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

  .settings {
    min-height: 24px;
    text-align: left;
  }

  @media (width >= 860px) {
    .settings {
      display: none;
    }
  }
</style>
