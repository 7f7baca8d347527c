<script lang="ts">
  import Clock from '@lucide/svelte/icons/clock';
  import CodeXml from '@lucide/svelte/icons/code-xml';
  import GraduationCap from '@lucide/svelte/icons/graduation-cap';
  import SunMoon from '@lucide/svelte/icons/sun-moon';
  import X from '@lucide/svelte/icons/x';
  import type { Component } from 'svelte';
  import { OFFER_KEY } from '../../storage/keys';
  import { readLocal, writeLocal } from '../../storage/local';
  import { VIEWS } from '../../workspace/first-visit';
  import { store } from '../../workspace/store.svelte';
  import LanesButton from './LanesButton.svelte';
  import Lazy from './Lazy.svelte';
  import { theme } from './theme.svelte';

  type DialogModule = () => Promise<{ default: Component<{ onclose: () => void }> }>;

  const TITLES = { define: 'Define', run: 'Run', decode: 'Decode' };
  const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };
  const DIALOGS: [label: string, Icon: typeof Clock, load: DialogModule][] = [
    ['Lessons', GraduationCap, () => import('./LessonsDialog.svelte')],
    ['Workspaces', Clock, () => import('./WorkspacesDialog.svelte')],
    ['Export code', CodeXml, () => import('./ExportDialog.svelte')],
  ];

  let dialog = $state.raw<DialogModule>();
  let isOffering = $state(readLocal(OFFER_KEY) === undefined);

  function endOffer(): void {
    isOffering = false;
    writeLocal(OFFER_KEY, 'yes');
  }

  async function startFirstLesson(): Promise<void> {
    endOffer();
    store.open((await import('../../lessons/links')).fromLessonFragment('#lesson.loop'));
  }

  function moveTab(event: KeyboardEvent): void {
    const step = ARROWS[event.key];
    const next = step && VIEWS.at((VIEWS.indexOf(store.workspace.view) + step) % VIEWS.length);
    if (!next) return;
    event.preventDefault();
    store.show(next);
    document.getElementById(`tab-${next}`)?.focus();
  }
</script>

<svelte:window onpopstate={() => (dialog = undefined)} />

<header>
  <h1><img src="./icon.svg" alt="" width="22" height="22" />Toolwire</h1>
  <div role="tablist" aria-label="View">
    {#each VIEWS as view (view)}
      {const isSelected = $derived(view === store.workspace.view)}
      <button
        id="tab-{view}"
        role="tab"
        aria-selected={isSelected}
        aria-controls="view"
        tabindex={isSelected ? 0 : -1}
        onclick={() => store.show(view)}
        onkeydown={moveTab}
      >
        {TITLES[view]}
      </button>
    {/each}
  </div>
  <p class="offer grow">
    {#if isOffering && !store.workspace.lesson}
      <button class="link" onclick={startFirstLesson}>New here? Learn the loop in two minutes</button>
      <button class="button quiet small" aria-label="No thanks" onclick={endOffer}><X size={14} /></button>
    {/if}
  </p>
  <div class="actions">
    <LanesButton />
    {#each DIALOGS as [label, Icon, load] (label)}
      <button class="button" aria-label={label} onclick={() => (dialog = load)}>
        <Icon size={15} /><span class="wide-only">{label}</span>
      </button>
    {/each}
    <button class="button" aria-label="Dark theme" aria-pressed={theme.isDark} onclick={() => theme.toggle()}>
      <SunMoon size={15} />
    </button>
    <button class="button primary" onclick={() => (dialog = () => import('./ShareDialog.svelte'))}>Share</button>
  </div>
</header>
{#if dialog}<Lazy load={dialog} props={{ onclose: () => (dialog = undefined) }} />{/if}

<style>
  header {
    display: flex;
    flex: none;
    gap: 0 20px;
    align-items: center;
    padding-inline: 14px var(--gap);
    border-bottom: 1px solid var(--line);
    background: var(--surface);
  }

  h1 {
    display: flex;
    gap: 7px;
    align-items: center;
    font-size: 15px;
    letter-spacing: -0.01em;
  }

  [role='tablist'],
  .actions,
  .offer {
    display: flex;
    gap: 6px;
    align-items: center;
  }

  .offer {
    justify-content: flex-end;
  }

  /* The HTML holds the offer for everyone. */
  :global([data-offered]) .offer > button {
    display: none;
  }

  [role='tab'] {
    height: 46px;
    padding: 0 14px;
    border: 0;
    background: none;
    color: var(--muted);
    font-weight: 500;
    cursor: pointer;
  }

  [role='tab']:hover,
  [aria-selected='true'] {
    color: var(--ink);
  }

  [aria-selected='true'] {
    box-shadow: inset 0 -2px var(--ink);
  }

  @media (width < 1200px) {
    .actions > :global(.button:not(.primary)) {
      padding-inline: 8px;
    }
  }

  @media (width < 860px) {
    header {
      flex-wrap: wrap;
      gap: 0;
      justify-content: space-between;
      padding: 8px var(--gap) 0;
    }

    .actions {
      gap: 3px;
    }

    .offer {
      flex-basis: 100%;
      order: 1;
      justify-content: center;
    }

    :global(:root:not([data-offered])) .offer:has(button) {
      padding-top: 6px;
    }

    [role='tablist'] {
      order: 2;
      width: 100%;
    }

    [role='tab'] {
      flex: 1;
      height: 40px;
    }
  }
</style>
