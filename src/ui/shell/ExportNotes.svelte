<!-- @component What the user should know before running exported code. -->
<script lang="ts">
  import { clip, codeList, count } from '../../core/words';
  import type { Exported } from '../../views/export';
  import Prose from '../parts/Prose.svelte';

  const { exported }: { exported: Exported } = $props();

  const MAX_ERRORS = 3;
  const MAX_NAMES = 5;

  const { message, otherTurns, errors, hasOwnHandlers, unhandled } = $derived(exported);
  const names = $derived(
    codeList(unhandled.slice(0, MAX_NAMES)) +
      (unhandled.length > MAX_NAMES ? ` and ${unhandled.length - MAX_NAMES} more` : ''),
  );
</script>

<p>
  {#if message}The code sends the message <q>{clip(message, 300)}</q>{:else}The code sends no message from the user{/if}{otherTurns >
  0
    ? `, with ${count(otherTurns, 'other turn')}`
    : ''}.
  {#if unhandled.length > 0}
    <span class="muted"><Prose text="Until you write a handler, a call to {names} only returns its arguments." /></span>
  {/if}
</p>
{#if errors.length > 0}
  <div class="box error" role="alert">
    <strong>This code will fail, because of {count(errors.length, 'error')}.</strong>
    <ul>
      {#each errors.slice(0, MAX_ERRORS) as text (text)}<li><Prose {text} /></li>{/each}
    </ul>
  </div>
{/if}
{#if hasOwnHandlers}
  <p class="box warning">
    <strong>Read the handlers before you run this file.</strong> On your computer they have no sandbox, so they can use your
    files, your keys and the network. If you opened a link or a file, someone else may have written them.
  </p>
{/if}

<style>
  q {
    font-weight: 600;
    overflow-wrap: anywhere;
  }

  .box {
    padding: 6px 10px;
    border-radius: 6px;
  }

  .error {
    background: var(--error-wash);
    color: var(--error);
  }

  .warning {
    background: var(--warning-wash);
    color: var(--warning);
  }
</style>
