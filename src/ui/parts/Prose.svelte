<!-- @component Plain text in which backticks mark code. Nothing in it is ever read as markup. -->
<script lang="ts">
  const { text }: { text: string } = $props();

  const pieces = $derived(text.split(/`([^`]+)`/));
</script>

{#each pieces as piece, index (index)}{#if index % 2}<code>{piece}</code>{:else}{piece}{/if}{/each}
