<script lang="ts">
  import { openFile } from './files';

  const { label, ontext, onopen }: { label: string; ontext?: (text: string) => void; onopen?: () => void } = $props();
  let input: HTMLInputElement;

  async function open(): Promise<void> {
    const file = input.files?.[0];
    input.value = '';
    if (file) await openFile(file, ontext);
    onopen?.();
  }
</script>

<button class="button small" onclick={() => input.click()}>{label}</button>
<input bind:this={input} type="file" hidden onchange={open} />
