<!-- @component Lets the user play the model for one round, in all lanes at once. -->
<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import { compactJson, printJson } from '../../core/json/print';
  import { isObject } from '../../core/json/value';
  import type { LoopSetup, NamedCall } from '../../core/loop/steps';
  import { neutralCall, type MockRound } from '../../run/mock-round';
  import { readEdit } from '../../views/run/read-edit';
  import { proposeInWorker } from '../../workers/schemas';
  import Dialog from '../parts/Dialog.svelte';
  import Prose from '../parts/Prose.svelte';

  interface Props {
    loop: LoopSetup;
    round: MockRound;
    onchoose: (calls: NamedCall[]) => void;
    onclose: () => void;
  }

  const { loop, round, onchoose, onclose }: Props = $props();

  const ARGUMENTS = { fits: isObject, expected: 'The arguments are a JSON object.' };

  const editable = (call: NamedCall): NamedCall => ({
    name: call.name,
    argsText: printJson(neutralCall(loop, call).args),
  });

  const calls = $state(untrack(() => round.calls.map(editable)));
  let proposals: Promise<NamedCall[]>;
  let isTyped = $state(false);
  const names = $derived([...new Set([...loop.tools, ...round.calls].map(({ name }) => name))]);
  const read = $derived(calls.map(({ argsText }) => readEdit(argsText, ARGUMENTS)));

  onMount(() => {
    const { path, body } = round.reply.request;
    proposals = proposeInWorker(loop.format.id, { path, text: compactJson(body) });
  });

  async function propose(at: number, name = ''): Promise<void> {
    calls[at] = editable((await proposals).find((call) => call.name === name) ?? { name, argsText: '{}' });
  }
</script>

<Dialog title="Play the model in round {round.reply.round}" guarded={isTyped} {onclose}>
  <p class="muted">Each lane on the mock gets these calls in its own format. The steps after them are made again.</p>
  {#each calls as call, at (at)}
    <div class="call" role="group" aria-label="Call {at + 1}">
      <div class="toolbar">
        <select
          class="field grow mono"
          aria-label="Tool"
          value={call.name}
          onchange={(event) => propose(at, event.currentTarget.value)}
        >
          {#each names as name (name)}<option>{name}</option>{/each}
        </select>
        <button class="button" onclick={() => calls.splice(at, 1)}>Remove</button>
      </div>
      <textarea
        class="field mono"
        aria-label="Arguments"
        spellcheck="false"
        rows={Math.min(call.argsText.split('\n').length, 10)}
        bind:value={call.argsText}
        oninput={() => (isTyped = true)}></textarea>
      {#if read[at]?.problem}<p class="problem" role="status"><Prose text={read[at].problem.message} /></p>{/if}
    </div>
  {:else}
    <p>With no call, the model answers.</p>
  {/each}
  <div class="toolbar">
    <button class="button" onclick={() => propose(calls.length, calls.at(-1)?.name ?? names[0])}>Add a call</button>
    <span class="grow"></span>
    <button class="button" onclick={onclose}>Cancel</button>
    <button
      class="button primary"
      disabled={read.some(({ problem }) => problem)}
      onclick={() => onchoose(calls.map(({ name }, at) => ({ name, argsText: read[at]?.json ?? '{}' })))}
    >
      Apply
    </button>
  </div>
</Dialog>

<style>
  .call {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
  }

  textarea {
    resize: vertical;
  }

  .problem {
    color: var(--error);
    font-size: 12px;
  }
</style>
