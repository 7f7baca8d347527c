<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    wide?: boolean;
    /** It holds typing that a stray click or key must not throw away. */
    guarded?: boolean;
    onclose: () => void;
    children: Snippet;
  }

  const { title, wide = false, guarded = false, onclose, children }: Props = $props();
  const id = $props.id();
  let dialog: HTMLDialogElement;

  $effect(() => {
    const opener = document.activeElement;
    dialog.showModal();
    // The browser gives the focus back only to a dialog that is closed, not to one that is removed.
    return () => queueMicrotask(() => opener instanceof HTMLElement && opener.focus());
  });
</script>

<dialog
  bind:this={dialog}
  class={['card', { wide }]}
  aria-labelledby={id}
  closedby={guarded ? 'none' : 'any'}
  {onclose}
>
  <div class="card-head">
    <h2 {id} class="grow">{title}</h2>
    <button class="button quiet small" aria-label="Close" onclick={onclose}><X size={16} /></button>
  </div>
  <div class="body scroll">{@render children()}</div>
</dialog>

<style>
  dialog {
    width: min(580px, 100vw - 16px);
    max-width: none;
    max-height: calc(100dvh - 32px);
    padding: 0;
    box-shadow: 0 16px 48px #0005;
    color: inherit;
  }

  .wide {
    width: min(1080px, 100vw - 16px);
  }

  dialog::backdrop {
    background: #0b0d1188;
  }

  .card-head {
    min-height: 46px;
    padding-left: 16px;
  }

  .card-head h2 {
    flex: 1;
    font-size: 15px;
  }

  .body {
    display: flex;
    flex-direction: column;
    gap: 12px;
    padding: 16px;
  }
</style>
