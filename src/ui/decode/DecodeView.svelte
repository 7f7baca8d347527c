<script lang="ts">
  import type { Path } from '../../core/json/path';
  import type { Span } from '../../core/model/problem';
  import type { ShownProblem } from '../../views/decode/summary';
  import { store } from '../../workspace/store.svelte';
  import { createWorkspace } from '../../workspace/workspace';
  import Editor from '../editor/Editor.svelte';
  import FileButton from '../parts/FileButton.svelte';
  import { shownLanes } from '../parts/lanes.svelte';
  import { latestOnly } from '../parts/latest';
  import Menu from '../parts/Menu.svelte';
  import Split from '../parts/Split.svelte';
  import StreamView from '../parts/StreamView.svelte';
  import Actions from './Actions.svelte';
  import { Decoding } from './decoding.svelte';
  import Findings from './Findings.svelte';
  import Rows from './Rows.svelte';
  import { SAMPLES } from './samples';
  import Welcome from './Welcome.svelte';

  const decoding = new Decoding();

  const { paste, format, item: chosen, event, mode, accepted, results } = $derived(store.workspace.decode);
  const tools = $derived(store.workspace.setup.tools);
  const { summary, progress } = $derived(decoding);
  /** Until the user picks one: the first item that has something wrong with it, else the last. */
  const index = $derived(
    Math.min(
      chosen ?? summary?.problems.find(({ severity }) => severity === 'error')?.item ?? Infinity,
      (summary?.items.length ?? 0) - 1,
    ),
  );
  const item = $derived(summary?.items[index]);
  const detail = $derived(decoding.detail?.index === index ? decoding.detail : undefined);
  const choices = $derived({ lanes: shownLanes.ids, mode, accepted, results });
  /** Later faults tend to follow from the first. */
  const faultAt = $derived(
    summary?.problems
      .flatMap((problem) => (problem.item === index && problem.severity !== 'info' ? (problem.event ?? []) : []))
      .sort((a, b) => a - b)[0],
  );
  const frameAt = $derived(summary && ((count: number) => decoding.ask((api) => api.frame(index, count))));

  let editor: Editor;
  let pointed = $state.raw<Path>();
  let lit = $state.raw<Span>();

  $effect(() => decoding.read({ paste, format, tools }));
  $effect(() => summary && decoding.show({ index, choices }));
  $effect(() => {
    if (item?.format) shownLanes.prefer(item.format);
  });

  const pointAtPath = latestOnly(async (path: Path | undefined) => {
    pointed = path;
    lit = path?.length && !detail?.events ? await decoding.ask((api) => api.locate(index, path)) : undefined;
  });

  const pointAtOffset = latestOnly(async (offset: number | undefined) => {
    pointed = offset === undefined ? undefined : await decoding.ask((api) => api.pathAt(index, offset));
  });

  function reveal({ span, item: about, event: at }: ShownProblem): void {
    if (about !== undefined) store.updateDecode({ item: about, event: at === undefined ? undefined : at + 1 });
    if (span) editor.reveal((lit = span));
  }

  /** Choices made about one paste do not fit the next. Results survive an edit, since they were typed. */
  const edit = (text: string): void =>
    store.update({ decode: createWorkspace({ decode: { paste: text, mode, results: text ? results : {} } }).decode });

  /** A paste that a sample or a file replaces is kept among the earlier workspaces. */
  function open(text: string): void {
    if (paste !== '' && !SAMPLES.some((sample) => sample.paste === paste)) store.keepCopy();
    store.update({ decode: createWorkspace({ decode: { paste: text } }).decode });
  }
</script>

<Split>
  {#snippet left()}
    <div class="card grow">
      <div class="card-head">
        <h2 class="grow">Paste</h2>
        <span class="grow"></span>
        <Menu label="Samples" items={SAMPLES.map(({ label, paste: text }) => ({ label, choose: () => open(text) }))} />
        <FileButton label="Open file" ontext={open} />
      </div>
      <p class="read-as muted">
        {#if progress !== undefined && paste.length > 200_000}
          Reading… <progress aria-label="Reading the paste" value={progress || undefined}></progress>
        {:else}
          {summary?.readAs && paste ? `Read as ${summary.readAs}` : 'Any format, written any way'}
        {/if}
      </p>
      <Editor
        bind:this={editor}
        label="Paste"
        language="data"
        value={paste}
        placeholder="Paste here, or drop a file."
        problems={summary?.problems}
        {lit}
        onchange={edit}
        onpoint={pointAtOffset}
        onfile={open}
      />
    </div>
  {/snippet}
  {#snippet right()}
    {#if !/\S/.test(paste)}
      <Welcome onpaste={open} />
    {:else if summary && summary.totals.items + summary.totals.problems > 0}
      <Findings {summary} {index} onreveal={reveal} />
      {#if item && detail}
        {#if detail.rows.length > 0}<div class="card rows"><Rows rows={detail.rows} onpoint={pointAtPath} /></div>{/if}
        {#if detail.events && frameAt}
          <div class="card stream">
            <StreamView
              length={detail.events}
              position={event}
              {faultAt}
              {frameAt}
              onseek={(position) => store.updateDecode({ event: position })}
            />
          </div>
        {/if}
        {#if detail.lanes}
          <Actions
            kind={item.kind}
            lanes={detail.lanes}
            calls={detail.calls}
            {pointed}
            onpoint={pointAtPath}
            handOver={() => decoding.ask((api) => api.handOver(index, choices))}
          />
        {/if}
      {/if}
    {:else}
      <p class="muted" role="status">Reading…</p>
    {/if}
  {/snippet}
</Split>

<style>
  .rows,
  .stream {
    flex: none;
  }

  .rows > :global(*) {
    margin-top: -1px;
  }

  .stream {
    height: 230px;
  }

  progress {
    height: 10px;
  }
</style>
