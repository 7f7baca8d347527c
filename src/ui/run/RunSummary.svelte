<!-- @component A lane's answer, and what it took to get there. -->
<script lang="ts">
  import type { LoopSetup, Step } from '../../core/loop/steps';
  import { madeUpIn } from '../../run/mock-round';
  import { maskKeys } from '../../transport/endpoint';
  import { live } from '../../transport/settings.svelte';
  import type { StepContent } from '../../views/run/content';
  import { summarise } from '../../views/run/summary';

  interface Props {
    loop: LoopSetup;
    steps: readonly Step[];
    answer: StepContent;
    ongo: (index: number) => void;
  }

  const { loop, steps, answer, ongo }: Props = $props();
  const { facts, calls } = $derived(summarise(steps));
  const madeUp = $derived(madeUpIn(loop, steps));
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (what scrolls must be reachable by keyboard) -->
<div class="scroll" role="group" aria-label="{loop.format.name} answer" tabindex="0">
  {#if answer.json}<p class={['answer', { mono: !answer.isText }]}>{maskKeys(answer.json, live.keys)}</p>{/if}
  <h3>This run</h3>
  <dl>
    {#each facts as [label, text] (label)}
      <dt>{label}</dt>
      <dd>{text}</dd>
    {/each}
    {#if madeUp.length > 0}
      <dt>Made up</dt>
      <dd class="made-up">{madeUp.join(', ')}</dd>
    {/if}
  </dl>
  <ol>
    {#each calls as { index, name, outcome, hasFailed }, at (at)}
      <li>
        <button class="link mono" onclick={() => ongo(index)}>{name}</button>
        <span class={['mono', 'one-line', { failed: hasFailed }]}>{maskKeys(outcome, live.keys)}</span>
      </li>
    {/each}
  </ol>
</div>

<style>
  .scroll {
    padding: 10px 12px;
    overflow-wrap: anywhere;
  }

  .answer {
    margin-bottom: 10px;
    padding-bottom: 10px;
    border-bottom: 1px solid var(--line);
    white-space: pre-wrap;
  }

  dl {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 2px 12px;
    margin: 4px 0 6px;
    font-size: 12px;
  }

  dt,
  span {
    color: var(--muted);
  }

  dd {
    margin: 0;
  }

  li {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
  }

  button {
    justify-self: start;
    min-height: 24px;
  }

  .made-up {
    color: var(--warning);
  }

  .failed {
    color: var(--error);
  }
</style>
