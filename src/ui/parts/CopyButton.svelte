<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Copy from '@lucide/svelte/icons/copy';
  import { copyText } from './files';

  const MESSAGES = { copied: 'Copied', refused: 'The browser did not allow copying.' };

  const { text, label = 'Copy', quiet = true }: { text: string; label?: string; quiet?: boolean } = $props();
  let outcome = $state<keyof typeof MESSAGES>();

  async function copy(): Promise<void> {
    outcome = (await copyText(text)) ? 'copied' : 'refused';
    setTimeout(() => (outcome = undefined), 1500);
  }
</script>

<button class={['button', { 'quiet small': quiet }]} onclick={copy}>
  {#if outcome === 'copied'}<Check size={13} />{:else}<Copy size={13} />{/if}{label}
</button>
<span class={outcome === 'refused' ? 'muted' : 'unseen'} role="status">{outcome && MESSAGES[outcome]}</span>
