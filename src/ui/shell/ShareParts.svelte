<!-- @component What the link holds, and what the user can add to it. -->
<script lang="ts">
  import { PARTS, partsWith, type Part } from '../../workspace/shared-parts';
  import type { Sharing } from './sharing.svelte';

  const { sharing }: { sharing: Sharing } = $props();

  const { workspace, choices, excerpt } = $derived(sharing);
  const present = $derived(PARTS.filter((part) => part.describe(workspace)));
  const needed = $derived(partsWith(workspace, []));
  const optional = $derived(present.filter((part) => !needed.includes(part)));

  const without = (part: Part): Part[] => choices.added.filter((other) => other !== part);
</script>

<section>
  <h3>What is in it</h3>
  {#each present.filter((part) => needed.includes(part)) as part (part)}<p>{part.describe(workspace)}</p>{/each}
  {#if excerpt}
    <label>
      <input
        type="checkbox"
        checked={choices.isExcerpt}
        disabled={sharing.isPasteTooLarge}
        onchange={() => sharing.choose({ isExcerpt: !choices.isExcerpt })}
      />
      <span>Only the turns around the problem. <span class="muted">{excerpt.about}</span></span>
    </label>
  {/if}
</section>
{#if optional.length > 0}
  <section>
    <h3>What you can add</h3>
    {#each optional as part (part)}
      {const isIn = $derived(partsWith(workspace, choices.added).includes(part))}
      <label>
        <input
          type="checkbox"
          checked={isIn}
          disabled={partsWith(workspace, without(part)).includes(part)}
          onchange={() => sharing.choose({ added: isIn ? without(part) : [...choices.added, part] })}
        />
        {part.describe(workspace)}
      </label>
    {/each}
  </section>
{/if}

<style>
  section {
    display: grid;
    gap: 2px;
  }

  label {
    display: flex;
    gap: 8px;
    align-items: center;
    min-height: 24px;
  }
</style>
