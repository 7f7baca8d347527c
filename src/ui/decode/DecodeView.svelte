<script lang="ts">
  import { untrack } from 'svelte';
  import { store } from '../../workspace/store.svelte';
  import { shownLanes } from '../parts/lanes.svelte';
  import Split from '../parts/Split.svelte';
  import { decoding } from './decoding.svelte';
  import { heldFiles, opened } from './open-paste.svelte';
  import Reading from './Reading.svelte';
  import { selection } from './selection.svelte';
  import Source from './Source.svelte';
  import Subject from './Subject.svelte';
  import Verdict from './Verdict.svelte';
  import Welcome from './Welcome.svelte';

  const { paste, file, format, server } = $derived(store.workspace.decode);
  const tools = $derived(store.workspace.setup.tools);
  const held = $derived(file && heldFiles.get(file.id));
  const { summary, subject } = $derived(decoding);
  const position = $derived(summary?.subjectOfItem[selection.item] ?? -1);

  let isFolded = $state(false);
  let lastOpened: number | undefined;

  $effect(() => {
    const job = { paste: held ?? paste, format, server, tools };
    const isEdit = opened.count === lastOpened;
    lastOpened = opened.count;
    if (!isEdit) selection.isNewText = true;
    untrack(() => decoding.read(job, isEdit));
  });
  $effect(() => summary && decoding.open(position));
  $effect(() => {
    const choices = selection.showsLanes ? selection.choices : { ...selection.choices, lanes: [] };
    if (subject) decoding.show({ item: selection.item, choices });
  });

  $effect(() => {
    if (!summary) return;
    untrack(() => {
      // A paste brings the lane of its own format with it.
      for (const id of summary.formats) if (!shownLanes.ids.includes(id)) shownLanes.toggle(id, true);
      selection.start(summary);
    });
  });
  const ownFormat = $derived(subject?.overview.format);
  $effect(() => {
    if (ownFormat) shownLanes.prefer(ownFormat);
  });
</script>

<Split {isFolded}>
  {#snippet left()}<Source bind:isFolded />{/snippet}
  {#snippet right()}
    {#if !file && !/\S/.test(paste)}
      <Welcome />
    {:else if summary && (subject || (position < 0 && summary.groups.length > 0))}
      <Verdict {summary} overview={subject?.overview} />
      {#if subject}<Subject {...subject} />{/if}
    {:else}
      <Reading lost={held ? undefined : file?.name} />
    {/if}
  {/snippet}
</Split>
