<!-- @component What follows the last lesson: what was learnt, what is left, and where to go next. -->
<script lang="ts">
  import type { Lesson } from '../../lessons/lesson';
  import { LESSONS } from '../../lessons/lessons';
  import { lessonWorkspace } from '../../lessons/links';
  import { progress } from '../../lessons/progress.svelte';
  import { ORDER_STATUS } from '../../workspace/examples';
  import { store } from '../../workspace/store.svelte';
  import { createWorkspace, type View, type Workspace } from '../../workspace/workspace';
  import Dialog from '../parts/Dialog.svelte';

  const { onclose }: { onclose: () => void } = $props();

  const left = $derived(LESSONS.filter(({ id }) => !progress.has(id)));

  function open(workspace: Workspace): void {
    onclose();
    store.open(workspace);
  }

  const startIn = (view: View): void => open(createWorkspace({ view, setup: ORDER_STATUS }));
  const resume = (lesson: Lesson): void => open(lessonWorkspace(lesson, 0));
</script>

<Dialog title="That was the last lesson" {onclose}>
  <p>Five rules prevent most bugs in a tool loop:</p>
  <ol>
    <li>Read the stop signal before you run anything.</li>
    <li>Validate the arguments, even with strict mode.</li>
    <li>Give every call exactly one result, also when it fails.</li>
    <li>Send the model’s turn back as it came.</li>
    <li>When a call repeats, read the result that came before it.</li>
  </ol>
  <p>
    You have done {LESSONS.length - left.length} of the {LESSONS.length} exercises.
    {#if left[0]}
      {const next = $derived(left[0])}
      The first one left is in <button class="link" onclick={() => resume(next)}>{next.title}</button>.
    {/if}
  </p>
  <div class="toolbar">
    <button class="button primary" onclick={() => startIn('define')}>Define your own tools</button>
    <button class="button" onclick={() => startIn('decode')}>Decode your own log</button>
  </div>
</Dialog>

<style>
  ol {
    display: grid;
    gap: 4px;
    padding-left: 22px;
    list-style: decimal;
  }
</style>
