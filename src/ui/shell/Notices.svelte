<!-- @component What the page has to say about the open workspace. Each notice goes when it stops being true. -->
<script lang="ts">
  import { code } from '../../core/words';
  import { MASK } from '../../secrets/secret';
  import { store } from '../../workspace/store.svelte';
  import { saveBackup } from '../parts/files';
  import Notice from './Notice.svelte';

  const { note, masked } = $derived(store.workspace);
  const leftOutText = $derived(
    `To keep keys out of this browser's storage, ${store.leftOut} will read ${code(MASK)} after a reload.`,
  );
  let dismissed = $state<string>();
</script>

{#if store.notice}<Notice text={store.notice} ondismiss={() => (store.notice = undefined)} />{/if}
{#if store.saveProblem}
  <Notice text="Your work is not being saved. {store.saveProblem}">
    <button class="button small" onclick={saveBackup}>Save as a file</button>
  </Notice>
{:else if store.leftOut && store.leftOut !== dismissed}
  <Notice isCalm text={leftOutText} ondismiss={() => (dismissed = store.leftOut)} />
{/if}
{#if masked}
  <Notice
    isCalm
    text="Secrets were masked when this was shared or saved. Each reads `REDACTED`, or 0 if it was a number."
    ondismiss={() => store.update({ masked: false })}
  />
{/if}
{#if note}
  <Notice isCalm text="A note came with this link:" ondismiss={() => store.update({ note: '' })} quote={note} />
{/if}
