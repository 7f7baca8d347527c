<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';

  interface Props {
    label: string;
    items: readonly { label: string; choose: () => void }[];
  }

  const { label, items }: Props = $props();
  const id = $props.id();
  let position = $state({ top: 0, left: 0 });

  function place({ currentTarget }: { currentTarget: HTMLElement }): void {
    const { bottom, left } = currentTarget.getBoundingClientRect();
    position = { top: bottom + 4, left: Math.max(8, Math.min(left, innerWidth - 308)) };
  }
</script>

<button class="button small" popovertarget={id} onclick={place}>{label}<ChevronDown size={13} /></button>
<div {id} popover="auto" style:top="{position.top}px" style:left="{position.left}px">
  {#each items as item (item.label)}
    <button popovertarget={id} popovertargetaction="hide" onclick={item.choose}>{item.label}</button>
  {/each}
</div>

<style>
  div {
    inset: auto;
    width: 300px;
    margin: 0;
    padding: 4px;
    border: 1px solid var(--line);
    border-radius: 8px;
    background: var(--surface);
    box-shadow: 0 8px 24px #0003;
    color: inherit;
  }

  div button {
    display: block;
    width: 100%;
    padding: 6px 10px;
    border: 0;
    border-radius: 5px;
    background: none;
    text-align: left;
    cursor: pointer;
  }

  div button:hover {
    background: var(--chip);
  }
</style>
