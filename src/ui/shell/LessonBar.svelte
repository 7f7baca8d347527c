<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { LESSONS, type Lesson } from '../../lessons/lessons';
  import { isUntouched, lessonById, lessonWorkspace } from '../../lessons/links';
  import { store } from '../../workspace/store.svelte';
  import { definition } from '../define/definition.svelte';
  import Badge from '../parts/Badge.svelte';
  import { shownLanes } from '../parts/lanes.svelte';
  import Prose from '../parts/Prose.svelte';
  import { spotlight } from '../parts/spotlight.svelte';

  const lesson = $derived(lessonById(store.workspace.lesson?.id));
  const number = $derived(store.workspace.lesson?.page ?? 0);
  const page = $derived(lesson?.pages[number]);
  const following = $derived(lesson && LESSONS[LESSONS.indexOf(lesson) + 1]);
  const current = $derived(
    definition.good?.reports && definition.good.text === store.workspace.setup.tools ? definition.good : undefined,
  );
  const isDone = $derived(page?.check?.(store.workspace, current) === true);

  $effect(() => {
    spotlight.keys = page?.point ?? [];
    if (page?.lane) shownLanes.prefer(page.lane);
    return () => (spotlight.keys = []);
  });

  function turnTo(to: Lesson, pageNumber: number): void {
    const workspace = lessonWorkspace(to, pageNumber);
    // What the user typed into a lesson is their work too.
    if (isUntouched(store.workspace)) store.replace(workspace);
    else store.open(workspace);
  }
</script>

{#if lesson && page}
  <section aria-label="Lesson">
    <div class="title">
      <h2>{lesson.title}</h2>
      <span class="muted">{number + 1} of {lesson.pages.length}</span>
    </div>
    <p class="grow" aria-live="polite">
      <Prose text={page.say} />
      {#if page.check}<Badge tone={isDone ? 'fine' : 'info'} text={isDone ? '✓ Done' : 'Not yet'} />{/if}
    </p>
    <div class="toolbar">
      <button class="button" aria-disabled={number === 0} onclick={() => number > 0 && turnTo(lesson, number - 1)}>
        Previous
      </button>
      {#if number + 1 < lesson.pages.length || following}
        {const isLast = $derived(number + 1 === lesson.pages.length)}
        <button
          class={['button', { primary: !isLast || isDone }]}
          onclick={() => (isLast && following ? turnTo(following, 0) : turnTo(lesson, number + 1))}
        >
          {isLast ? 'Next lesson' : 'Continue'}
        </button>
      {/if}
      <button class="button quiet" aria-label="Leave the lesson" onclick={() => store.update({ lesson: undefined })}>
        <X size={15} />
      </button>
    </div>
  </section>
{/if}

<style>
  section {
    z-index: 5;
    display: flex;
    flex-wrap: wrap;
    gap: 8px 24px;
    align-items: center;
    padding: 10px var(--gap) 10px 16px;
    border-bottom: 1px solid var(--line);
    background: var(--lit);
  }

  p {
    flex-basis: 300px;
    font-size: 14px;
  }

  @media (width < 860px) {
    section {
      position: sticky;
      top: 0;
    }

    .title {
      display: flex;
      gap: 8px;
    }
  }
</style>
