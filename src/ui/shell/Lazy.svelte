<!-- @component A part of the page that is fetched when it is first needed. -->
<script lang="ts" generics="Props extends Record<string, unknown>">
  import type { Component } from 'svelte';
  import Notice from './Notice.svelte';

  const { load, props }: { load: () => Promise<{ default: Component<Props> }>; props?: Props } = $props();
</script>

{#await load() then { default: Part }}
  <Part {...props as Props} />
{:catch}
  <Notice text="This part of the page could not be loaded. Check the connection and reload: your work is saved." />
{/await}
