<!-- @component A part of the page that is fetched when it is first needed. -->
<script lang="ts" generics="Props extends Record<string, unknown>">
  import type { Component } from 'svelte';
  import { store } from '../../workspace/store.svelte';
  import Notice from './Notice.svelte';

  const { load, props }: { load: () => Promise<{ default: Component<Props> }>; props?: Props } = $props();
</script>

{#await load() then { default: Part }}
  <Part {...props as Props} />
{:catch}
  {const advice = $derived(
    store.hasUnsaved
      ? 'Your work is not saved, so save it as a file before you reload.'
      : 'Check the connection and reload: your work is saved.',
  )}
  <Notice text="This part of the page could not be loaded. {advice}" />
{/await}
