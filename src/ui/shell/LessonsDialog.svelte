<script lang="ts">
  import { loadFormats } from '../../core/formats';
  import type { Lesson } from '../../lessons/lesson';
  import { LESSONS } from '../../lessons/lessons';
  import { lessonWorkspace } from '../../lessons/links';
  import { progress } from '../../lessons/progress.svelte';
  import { differences } from '../../views/differences';
  import { store } from '../../workspace/store.svelte';
  import Badge from '../parts/Badge.svelte';
  import Dialog from '../parts/Dialog.svelte';
  import { shownLanes } from '../parts/lanes.svelte';

  const { onclose }: { onclose: () => void } = $props();

  const doneCount = $derived(LESSONS.filter(({ id }) => progress.has(id)).length);

  function start(lesson: Lesson): void {
    onclose();
    store.open(lessonWorkspace(lesson, 0));
  }
</script>

<Dialog title="Lessons" wide {onclose}>
  <p class="muted">
    Each takes a minute or two, in the playground itself. Your own work stays under Workspaces. {#if doneCount > 0}You
      have done {doneCount} of {LESSONS.length}.{/if}
  </p>
  <ol>
    {#each LESSONS as lesson, index (lesson.id)}
      <li>
        <button class="button" onclick={() => start(lesson)}>
          <span class="muted number">{index + 1}</span><span class="grow">{lesson.title}</span>
          {#if progress.has(lesson.id)}<Badge tone="fine" text="✓ Done" />{/if}
        </button>
      </li>
    {/each}
  </ol>
  <h3 id="differences">The differences at a glance</h3>
  <p class="muted">There is a column for each lane. Choose others under Lanes, outside a lesson.</p>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (what scrolls must be reachable by keyboard) -->
  <div class="sideways" role="group" aria-labelledby="differences" tabindex="0">
    <table class="table" style:min-width="{150 + 170 * shownLanes.formats.length}px">
      <thead>
        <tr>
          <th scope="col">Topic</th>
          {#each shownLanes.formats as { id, name, colour } (id)}<th
              scope="col"
              style:border-bottom="2px solid {colour}"
            >
              {name}
            </th>{/each}
        </tr>
      </thead>
      <tbody>
        {#await loadFormats(shownLanes.formats.map(({ id }) => id)) then formats}{#each differences(formats) as { topic, cells } (topic)}
            <tr>
              <th scope="row">{topic}</th>
              {#each cells as cell, index (index)}<td class="mono">{cell}</td>{/each}
            </tr>
          {/each}{/await}
      </tbody>
    </table>
  </div>
</Dialog>

<style>
  ol {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(280px, 1fr));
    gap: 6px;
  }

  .button {
    justify-content: start;
    width: 100%;
    min-height: 36px;
    text-align: left;
  }

  .number {
    width: 18px;
  }

  .sideways {
    flex: none;
    overflow-x: auto;
  }

  table {
    table-layout: fixed;
  }

  thead th:first-child {
    width: 150px;
  }

  td {
    font-size: 11px;
    overflow-wrap: anywhere;
  }
</style>
