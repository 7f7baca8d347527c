<script lang="ts">
  import { openFile } from './files';

  interface Props {
    label: string;
    ontext?: (text: string) => void;
    /** Takes the file unread, in place of `ontext`. */
    onfile?: (file: File) => Promise<void>;
    onopen?: () => void;
  }

  const { label, ontext, onfile = (file) => openFile(file, ontext), onopen }: Props = $props();
  let input: HTMLInputElement;

  async function open(): Promise<void> {
    const file = input.files?.[0];
    input.value = '';
    if (file) await onfile(file);
    onopen?.();
  }
</script>

<button class="button small" onclick={() => input.click()}>{label}</button>
<input bind:this={input} type="file" hidden onchange={open} />
