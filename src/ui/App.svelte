<script lang="ts">
  import { onMount, type Component } from 'svelte';
  import { loadRestoring, loadSaving } from '../workspace/autosave';
  import { store } from '../workspace/store.svelte';
  import type { View } from '../workspace/workspace';
  import DefineView from './define/DefineView.svelte';
  import { definition } from './define/definition.svelte';
  import { afterPaint, loadMonaco } from './editor/load';
  import Header from './shell/Header.svelte';
  import Lazy from './shell/Lazy.svelte';
  import Notice from './shell/Notice.svelte';
  import Notices from './shell/Notices.svelte';
  import { theme } from './shell/theme.svelte';

  const LATER_VIEWS: Record<Exclude<View, 'define'>, () => Promise<{ default: Component }>> = {
    run: () => import('./run/RunView.svelte'),
    decode: () => import('./decode/DecodeView.svelte'),
  };

  let lacksRules = $state(false);
  const view = $derived(store.workspace.view);
  const isInLesson = $derived(store.workspace.lesson !== undefined);

  $effect(() => {
    document.documentElement.dataset.theme = theme.chosen ?? 'system';
  });

  async function startRules(): Promise<void> {
    const { defineSoon, loadRules } = await import('../workers/background');
    // Lanes that already show go on following the typing while the rules come.
    if (definition.good) await loadRules(store.workspace.lanes);
    definition.useRules(defineSoon);
  }

  // The rest of the page loads in the order that it is needed.
  onMount(async () => {
    await afterPaint();
    await startRules().catch(() => (lacksRules = true));
    await Promise.allSettled([loadSaving(), loadRestoring(), loadMonaco()]);
    const registering = async (): Promise<unknown> => navigator.serviceWorker.register('./sw.js');
    // Share is loaded early, so that it can offer a file once the connection or this deployment has gone.
    const later = [...Object.values(LATER_VIEWS), () => import('./shell/ShareDialog.svelte'), registering];
    await Promise.allSettled(later.map((load) => load()));
  });
</script>

<Header />
<main>
  {#if lacksRules}
    <Notice text="The rules could not be loaded, so nothing is being checked. Check the connection and reload." />
  {/if}
  <Notices />
  {#if isInLesson}<Lazy load={() => import('./shell/LessonBar.svelte')} />{/if}
  <div id="view" role="tabpanel" aria-labelledby="tab-{view}">
    {#key store.generation}
      {#if view === 'define'}
        <DefineView />
      {:else}
        {#key view}<Lazy load={LATER_VIEWS[view]} />{/key}
      {/if}
    {/key}
  </div>
</main>

<style>
  main,
  #view {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
</style>
