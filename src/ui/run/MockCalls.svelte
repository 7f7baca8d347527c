<!-- @component The mock's calls in the round on screen, with where each value came from. -->
<script lang="ts">
  import { inlineJson } from '../../core/json/print';
  import type { NamedCall } from '../../core/loop/steps';
  import { clip } from '../../core/words';
  import type { Source } from '../../mock/sources';
  import { mockRoundAt } from '../../run/mock-round';
  import type { Run } from '../../run/run';
  import type { LaneSnapshot, RunSnapshot } from '../../run/snapshot';
  import { maskKeys } from '../../transport/endpoint';
  import { live } from '../../transport/settings.svelte';
  import Badge from '../parts/Badge.svelte';
  import ChooseCalls from './ChooseCalls.svelte';
  import { focusNextStep } from './focus';

  const { run, view, followed }: { run: Run; view: RunSnapshot; followed: LaneSnapshot } = $props();

  const MAX_VALUE_LENGTH = 60;

  let isChanging = $state(false);

  const lane = $derived([followed, ...view.lanes].find(({ model }) => model === undefined) ?? followed);
  const loop = $derived(lane.loop);
  const steps = $derived(lane.steps);
  const kind = $derived(steps[view.index]?.kind ?? 'answer');
  const index = $derived(steps.findLastIndex((step, at) => at <= view.index && step.kind === 'reply'));
  const round = $derived(kind === 'request' || kind === 'answer' ? undefined : mockRoundAt(loop, steps, index));
  const canChange = $derived(!view.isBusy && !view.isStale && loop.tools.length > 0);

  const sourceText = (source: Source): string =>
    source.from === 'result'
      ? `from the result of ${source.tool}`
      : { message: 'from the message', nowhere: 'made up' }[source.from];

  function choose(calls: NamedCall[]): void {
    isChanging = false;
    void run.choose(index, calls);
  }

  function undo(): void {
    focusNextStep();
    void run.undo(loop.format.id, index);
  }
</script>

{#if round}
  <section class="card" aria-label="The mock’s calls">
    <div class="card-head">
      <h2>{round.isChosen ? 'Your' : 'The mock’s'} calls in round {round.reply.round}</h2>
      <span class="muted grow one-line">
        {#if round.calls.length === 0}There are none. It answers in text.{:else if !round.isChosen}The mock is a script,
          so check its choice.{/if}
      </span>
      {#if round.isChosen}<button class="button small" disabled={!canChange} onclick={undo}>Undo</button>{/if}
      <button class="button small" aria-disabled={!canChange} onclick={() => (isChanging = canChange)}>Change</button>
    </div>
    {#if round.calls.length > 0}
      <!-- svelte-ignore a11y_no_noninteractive_tabindex (what scrolls must be reachable by keyboard) -->
      <ul class="scroll" tabindex="0" aria-label="Calls">
        {#each round.calls as { name, values }, at (at)}
          <li>
            <b>{name}</b>
            {#each values as { name: key, value, source } (key)}
              <span>
                <code>{key}: {clip(maskKeys(inlineJson(value), live.keys), MAX_VALUE_LENGTH)}</code>
                {#if !round.isChosen}<Badge
                    tone={source.from === 'nowhere' ? 'warning' : 'fine'}
                    text={sourceText(source)}
                  />{/if}
              </span>
            {/each}
          </li>
        {/each}
      </ul>
    {/if}
  </section>
  {#if isChanging}<ChooseCalls {loop} {round} onchoose={choose} onclose={() => (isChanging = false)} />{/if}
{/if}

<style>
  section {
    flex: none;
    max-height: max(100px, 18dvh);
  }

  .card-head {
    min-height: 32px;
    padding-block: 2px;
    border: 0;
  }

  li {
    display: flex;
    flex-wrap: wrap;
    gap: 3px 12px;
    align-items: baseline;
    padding: 4px 12px;
    border-top: 1px solid var(--line);
  }

  b {
    font-weight: 600;
    overflow-wrap: anywhere;
  }

  @media (width < 860px) {
    section {
      max-height: 40dvh;
    }
  }
</style>
