<!-- @component A button that opens a small panel below it or, low on the page, above it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    /** The button's accessible name, where its content does not give one. */
    label?: string;
    small?: boolean;
    button: Snippet;
    /** Gets the panel's id, for buttons that close it. */
    children: Snippet<[string]>;
  }

  const { label, small = false, button, children }: Props = $props();
  const id = $props.id();
  let position = $state<{ top?: string; bottom?: string; left?: string }>({});

  function place({ currentTarget }: { currentTarget: HTMLElement }): void {
    const { top, bottom, left } = currentTarget.getBoundingClientRect();
    const side = bottom > 0.7 * innerHeight ? { bottom: `${innerHeight - top + 4}px` } : { top: `${bottom + 4}px` };
    position = { ...side, left: `${Math.max(8, Math.min(left, innerWidth - 308))}px` };
  }
</script>

<button class={['button', { small }]} aria-label={label} popovertarget={id} onclick={place}>{@render button()}</button>
<div {id} popover="auto" style:top={position.top} style:bottom={position.bottom} style:left={position.left}>
  {@render children(id)}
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

  div > :global(:is(button, label)) {
    display: flex;
    gap: 8px;
    align-items: center;
    width: 100%;
    padding: 6px 10px;
    border: 0;
    border-radius: 5px;
    background: none;
    text-align: left;
    cursor: pointer;
  }

  div > :global(:is(button, label):hover) {
    background: var(--chip);
  }
</style>
