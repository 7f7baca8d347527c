<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Copy from '@lucide/svelte/icons/copy';
  import { copyText } from './files';

  const { text, label = 'Copy', quiet = true }: { text: string; label?: string; quiet?: boolean } = $props();
  let outcome = $state('');

  async function copy(): Promise<void> {
    outcome = (await copyText(text)) ? 'Copied' : 'The browser did not allow copying';
    setTimeout(() => (outcome = ''), 1500);
  }
</script>

<button class={['button', { 'quiet small': quiet }]} onclick={copy}>
  {#if outcome === 'Copied'}<Check size={13} />{:else}<Copy size={13} />{/if}{label}
</button>
<span class={outcome.length > 6 ? 'muted' : 'unseen'} role="status">{outcome}</span>
