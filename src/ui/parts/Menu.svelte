<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import Popover from './Popover.svelte';

  interface Props {
    label: string;
    items: readonly { label: string; choose: () => void }[];
  }

  const { label, items }: Props = $props();
</script>

<Popover small>
  {#snippet button()}{label}<ChevronDown size={13} />{/snippet}
  {#snippet children(id)}
    {#each items as item (item.label)}
      <button popovertarget={id} popovertargetaction="hide" onclick={item.choose}>{item.label}</button>
    {/each}
  {/snippet}
</Popover>
