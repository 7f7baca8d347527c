<!-- @component The paste itself: in the editor or, if it is too long for that, the part around the chosen place. -->
<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import { store } from '../../workspace/store.svelte';
  import FileButton from '../parts/FileButton.svelte';
  import { withLineFeeds } from '../parts/files';
  import Menu from '../parts/Menu.svelte';
  import { decoding } from './decoding.svelte';
  import LargeSource from './LargeSource.svelte';
  import { MAX_SAVED_SIZE, openPasteFile, openSample, openText } from './open-paste.svelte';
  import PasteEditor from './PasteEditor.svelte';
  import { SAMPLES } from './samples';
  import { selection } from './selection.svelte';

  let { isFolded = $bindable() }: { isFolded: boolean } = $props();

  /** The editor takes too long to lay out more than this. */
  const MAX_EDITABLE = 400_000;

  const { paste, file } = $derived(store.workspace.decode);
  const isLarge = $derived(file !== undefined || paste.length > MAX_EDITABLE);
  const readAs = $derived(decoding.summary?.readAs);

  function takeLargePaste(event: ClipboardEvent): void {
    const text = event.clipboardData?.getData('text/plain') ?? '';
    selection.isNewText = true;
    if (text === '' || (!isLarge && text.length <= MAX_EDITABLE)) return;
    event.preventDefault();
    event.stopPropagation();
    void openText(text.length > MAX_SAVED_SIZE ? text : withLineFeeds(text));
  }

  function drop(event: DragEvent): void {
    const dropped = event.dataTransfer?.files[0];
    if (!dropped) return;
    event.preventDefault();
    event.stopPropagation();
    void openPasteFile(dropped);
  }
</script>

<div
  class="card grow"
  role="presentation"
  onpastecapture={takeLargePaste}
  ondropcapture={drop}
  ondragover={(event) => event.preventDefault()}
>
  <div class={['card-head', { isFolded }]}>
    {#if !isFolded}
      <h2>Paste</h2>
      <span class="grow"></span>
      <Menu
        label="Samples"
        items={SAMPLES.map((sample) => ({ label: sample.label, choose: () => openSample(sample) }))}
      />
      <FileButton label="Open file" onfile={openPasteFile} />
    {/if}
    {#if isFolded || selection.hasTabs}
      <button
        class="button small fold"
        aria-label={isFolded ? 'Show the paste' : 'Hide the paste'}
        onclick={() => (isFolded = !isFolded)}
      >
        {#if isFolded}<ChevronRight size={14} />{:else}<ChevronLeft size={14} />{/if}
      </button>
    {/if}
  </div>
  {#if !isFolded}
    <p class="read-as muted">{readAs ? `Read as ${readAs}` : 'The format is detected when you paste'}</p>
    {#if isLarge}<LargeSource />{:else}<PasteEditor />{/if}
  {/if}
</div>

<style>
  .isFolded {
    padding-inline: 4px;
    border-bottom: 0;
  }

  .fold {
    padding-inline: 4px;
  }
</style>
