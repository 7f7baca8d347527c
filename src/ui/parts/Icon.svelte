<!-- @component Draws a Lucide icon. The build uses it in place of Lucide's own, whose options would add to the first load. -->
<script lang="ts">
  interface Props {
    icon: { node: [tag: string, attributes: Record<string, string>][] };
    size: number;
  }

  const { icon, size }: Props = $props();
</script>

<svg viewBox="0 0 24 24" width={size} height={size} aria-hidden="true">
  {#each icon.node as [tag, attributes], index (index)}<svelte:element this={tag} {...attributes} />{/each}
</svg>

<style>
  svg {
    fill: none;
    stroke: currentcolor;
    stroke-width: 2;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
</style>
