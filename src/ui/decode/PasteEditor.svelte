<!-- @component The editor for a paste, which lights what is pointed at elsewhere. -->
<script lang="ts">
  import type { Span } from '../../core/model/problem';
  import type { Place } from '../../views/decode/source';
  import { store } from '../../workspace/store.svelte';
  import Editor from '../editor/Editor.svelte';
  import { latestOnly } from '../parts/latest';
  import { decoding } from './decoding.svelte';
  import { editPaste, opened } from './open-paste.svelte';
  import { selection } from './selection.svelte';

  const { paste } = $derived(store.workspace.decode);
  const markers = $derived(decoding.summary?.groups.flatMap(({ first, others }) => [first, ...others]));

  let editor = $state<Editor>();
  let chosen = $state.raw<Span>();
  let pointed = $state.raw<Span>();

  const locate = async (place?: Place): Promise<Span | undefined> => place && decoding.ask((api) => api.locate(place));

  const lightChosen = latestOnly(async (place: typeof selection.place) => {
    chosen = await locate(place);
    if (chosen && place?.takesFocus) editor?.reveal(chosen);
    else if (chosen) editor?.show(chosen);
  });
  $effect(() => lightChosen(selection.place));

  const lightPointed = latestOnly(async (place: typeof selection.pointed) => {
    const isWorthLighting = place && place.path.length > 0 && !place.isInSource && !decoding.detail?.stream;
    pointed = isWorthLighting ? await locate(place) : undefined;
    // Otherwise the editor would scroll back each time that the pointer leaves a value.
    if (pointed) chosen = undefined;
  });
  $effect(() => lightPointed(selection.pointed));

  const pointAt = latestOnly(async (offset: number | undefined) => {
    const item = decoding.detail?.item ?? -1;
    const path = offset === undefined ? undefined : await decoding.ask((api) => api.pathAt(item, offset));
    selection.pointed = path && { item, path, isInSource: true };
  });
</script>

<Editor
  bind:this={editor}
  label="Paste"
  language="data"
  value={paste}
  subject={opened.count}
  placeholder="Paste here, or drop a file."
  problems={markers}
  lit={pointed ?? chosen}
  onchange={editPaste}
  onpoint={pointAt}
/>
