<!-- @component Why the chosen scenario cannot show what it is meant to, in the lanes that are on the mock. -->
<script lang="ts">
  import type { LoopSetup } from '../../core/loop/steps';
  import { obstaclesInWorker } from '../../workers/schemas';
  import { latestOnly } from '../parts/latest';
  import Prose from '../parts/Prose.svelte';

  interface Props {
    scenario: string;
    loops: readonly LoopSetup[];
  }

  const { scenario, loops }: Props = $props();

  let obstacles = $state.raw<string[]>([]);
  let asked: Props | undefined;

  const ask = latestOnly(async (question: Props) => {
    obstacles = await obstaclesInWorker(question.scenario, question.loops);
  });

  $effect(() => {
    // Each step gives a new list of the same loops.
    const hasSameLoops = asked?.loops.length === loops.length && asked.loops.every((loop, at) => loop === loops[at]);
    if (hasSameLoops && asked?.scenario === scenario) return;
    asked = { scenario, loops };
    ask(asked);
  });
</script>

{#each obstacles as obstacle (obstacle)}<p><Prose text={obstacle} /></p>{/each}

<style>
  p {
    padding: 4px 8px;
    border-radius: 6px;
    background: var(--warning-wash);
    font-size: 12px;
  }
</style>
