<script lang="ts">
  import type { Path } from '../../core/json/path';
  import { undoableAt } from '../../run/edits';
  import type { LaneSnapshot, RunSnapshot } from '../../run/snapshot';
  import { Playback } from '../../views/playback';
  import { presentStep } from '../../views/run/present';
  import { captionOf, statusOf } from '../../views/run/status';
  import { STEPS } from '../../views/run/steps';
  import Badge from '../parts/Badge.svelte';
  import Lane from '../parts/Lane.svelte';
  import StreamView from '../parts/StreamView.svelte';
  import EditDialog from './EditDialog.svelte';
  import { focusNextStep } from './focus';
  import LaneFooter from './LaneFooter.svelte';
  import type { PageRun } from './run.svelte';
  import RunSummary from './RunSummary.svelte';

  interface Props {
    page: PageRun;
    view: RunSnapshot;
    lane: LaneSnapshot;
    pointed?: Path;
    onpoint: (path: Path | undefined) => void;
  }

  const { page, view, lane, pointed, onpoint }: Props = $props();

  const run = $derived(page.run);
  const loop = $derived(lane.loop);
  const format = $derived(loop.format);
  const steps = $derived(lane.steps);
  const index = $derived(Math.min(view.index, steps.length - 1));
  const step = $derived(steps[index]);
  const isWaiting = $derived(lane.isBusy && view.index >= steps.length);
  const content = $derived(step && presentStep(format, step));
  const reply = $derived(step?.kind === 'reply' && !isWaiting ? step : undefined);
  const events = $derived(isWaiting ? lane.arriving : reply?.events);
  const eventCount = $derived(isWaiting ? lane.arrived : (events?.length ?? 0));
  const playback = $derived(events && new Playback(format, events));
  const frameAt = $derived((count: number) => playback?.frameAt(count) ?? { events: [], parts: [], signal: null });
  /** The reply that this step leads to or follows from. */
  const source = $derived(
    step?.kind === 'request' || isWaiting
      ? steps[index + 1]
      : steps.findLast(({ kind }, at) => at <= index && kind === 'reply'),
  );
  const isLive = $derived(
    source?.kind === 'reply'
      ? (source.exchange.live ?? source.record?.original?.live) === true
      : lane.destination !== 'mock',
  );
  const canChange = $derived(!lane.isBusy && (!view.isStale || view.isPristine));
  const undoable = $derived(canChange ? undoableAt(steps, index) : undefined);
  const openEdit = $derived(
    page.openEdit?.format === format.id && page.openEdit.index === index ? page.openEdit : undefined,
  );
  const remarks = $derived([
    ...(!isLive && lane.model !== undefined && !step?.record?.edited
      ? ['This lane began on a live server. Here the mock answers.']
      : []),
    ...(content?.remarks ?? []),
    ...(step?.kind === 'request' && isLive ? ['The key goes in a header, and is never shown here.'] : []),
  ]);

  function undo(at: number): void {
    focusNextStep();
    void run.undo(format.id, at);
  }

  function save(text: string): void {
    const at = index;
    page.openEdit = undefined;
    void run.edit(format.id, at, text);
  }
</script>

{#snippet body()}
  {#if eventCount > 0}
    <StreamView
      length={eventCount}
      position={view.scrubbed[format.id]}
      {frameAt}
      onseek={(position) => run.scrub(format.id, position)}
    />
  {:else if content}
    <RunSummary {loop} steps={steps.slice(0, index + 1)} answer={content} ongo={(at) => run.goTo(at)} />
  {/if}
{/snippet}

<Lane
  {format}
  {content}
  caption={step && captionOf(step)}
  {remarks}
  problems={lane.crash ? [{ id: 'crash', severity: 'error', message: lane.crash }] : content?.problems}
  followMarks
  {pointed}
  {onpoint}
  body={eventCount > 0 || step?.kind === 'answer' ? body : undefined}
>
  {#snippet status()}
    {const shown = $derived(isWaiting ? { text: 'Waiting…' } : step && statusOf(step))}
    <Badge tone={isLive ? 'warning' : 'info'} text={isLive ? 'Live' : 'Mock'} />
    {#if shown}<Badge {...shown} />{/if}
  {/snippet}
  {#snippet actions()}
    {#if undoable !== undefined && !step?.record?.move?.chosen}
      <button class="button small" onclick={() => undo(undoable)}>Undo</button>
    {/if}
    {#if canChange && step && STEPS[step.kind].edited}
      <button class="button quiet small" onclick={() => page.beginEdit(format.id, index)}>Edit</button>
    {/if}
  {/snippet}
  {#snippet footer()}
    <LaneFooter {run} {lane} step={isWaiting ? undefined : step} isStale={view.isStale} />
  {/snippet}
</Lane>

{#if openEdit && step && content}
  <EditDialog
    title="Edit {format.name}: {STEPS[step.kind].title}"
    subject={openEdit.serial}
    text={reply?.events ? reply.exchange.text : content.json}
    bind:typed={openEdit.text}
    shape={STEPS[step.kind].edited}
    onsave={save}
    onclose={() => (page.openEdit = undefined)}
  />
{/if}
