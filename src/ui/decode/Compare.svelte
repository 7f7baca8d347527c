<!-- @component Two requests compared by meaning, with what that does to the cache beside their usage. -->
<script lang="ts">
  import type { CompareView } from '../../views/decode/compare';
  import { store } from '../../workspace/store.svelte';
  import Badge from '../parts/Badge.svelte';
  import { latestOnly } from '../parts/latest';
  import Prose from '../parts/Prose.svelte';
  import { decoding } from './decoding.svelte';
  import ItemSelect from './ItemSelect.svelte';
  import { selection } from './selection.svelte';

  const AREAS = { settings: 'Setting', tools: 'Tool', system: 'System', turns: 'Turn' };

  const against = $derived(store.workspace.decode.against);
  let view = $state.raw<CompareView>();

  const load = latestOnly(async ([item, other]: [number, number | undefined]) => {
    view = await decoding.ask((api) => api.compare(item, other));
  });
  $effect(() => decoding.summary && load([selection.item, against]));
</script>

{#snippet side(label: string, { item, name, usage }: CompareView['before'], choose: (item: number) => void)}
  <p class="toolbar">
    {#if view && view.choices.length > 2}
      <ItemSelect {label} items={view.choices} value={item} onchange={choose} />
    {:else}
      <b>{name}</b>
    {/if}
    <span class="muted">{usage}</span>
  </p>
{/snippet}

<section class="card" aria-label="Comparison">
  {#if view}
    {const { before, after, cache, differences, turns } = $derived(view)}
    <div class="sides">
      {@render side('First request', before, (item) => selection.choose(after.item, { against: item }))}
      {@render side('Second request', after, (item) => selection.choose(item, { against: before.item }))}
    </div>
    <p class="line cache">
      <Badge
        tone={cache.isBroken ? 'warning' : 'fine'}
        text={cache.isBroken ? 'The cache breaks' : 'The prefix is the same'}
      />
      <span><Prose text={cache.text} /></span>
    </p>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (what scrolls must be reachable by keyboard) -->
    <ul class="scroll" aria-label="Differences" tabindex="0">
      {#each differences as { area, message, words, breaksCache, ...paths }, index (index)}
        {const place = $derived(
          paths.after ? { item: after.item, path: paths.after } : { item: before.item, path: paths.before },
        )}
        <li class="line">
          <span class="area muted">{AREAS[area]}</span>
          <div class="grow">
            <Prose text={message} />
            {#if place.path}
              <button class="link" onclick={() => (selection.place = { ...place })}>Show in the paste</button>
            {/if}
            {#if words.length > 0}
              <p class="words mono">
                {#each words as { kind, text }, position (position)}
                  {#if kind === 'removed'}<del>{text}</del>{:else if kind === 'added'}<ins>
                      {text}
                    </ins>{:else}{text}{/if}
                {/each}
              </p>
            {/if}
          </div>
          {#if breaksCache}<Badge tone="warning" text="Breaks here" />{/if}
        </li>
      {:else}
        <li class="line">No setting, tool, prompt or turn was changed.</li>
      {/each}
      <li class="line muted">{turns}</li>
    </ul>
  {/if}
</section>

<style>
  section {
    flex: 1 0 260px;
  }

  .sides {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(280px, 1fr));
    gap: 4px 16px;
    padding: 8px 12px;
  }

  .line {
    display: flex;
    gap: 10px;
    align-items: baseline;
    padding: 8px 12px;
    border-top: 1px solid var(--line);
    overflow-wrap: anywhere;
  }

  .cache {
    flex-wrap: wrap;
    background: var(--sunken);
  }

  .area {
    flex: none;
    width: 52px;
    font-weight: 600;
  }

  .link {
    font-size: 12px;
  }

  .words {
    margin-top: 4px;
    white-space: pre-wrap;
  }

  del {
    background: var(--error-wash);
    color: var(--error);
  }

  ins {
    background: var(--fine-wash);
    color: var(--fine);
  }
</style>
