<script lang="ts">
  import type { Path } from '../../core/json/path';
  import { printJson } from '../../core/json/print';
  import type { Step } from '../../core/loop/steps';
  import { usageText } from '../../views/decode/rows';
  import type { Verdict } from '../../views/decode/summary';
  import { Playback } from '../../views/playback';
  import { presentStep } from '../../views/run/present';
  import { store } from '../../workspace/store.svelte';
  import { createWorkspace } from '../../workspace/workspace';
  import Badge from '../parts/Badge.svelte';
  import Lane from '../parts/Lane.svelte';
  import StreamView from '../parts/StreamView.svelte';
  import EditDialog from './EditDialog.svelte';
  import type { RunLane } from './lane.svelte';
  import type { Run } from './run.svelte';
  import { focusNextStep, STEPS } from './steps';

  interface Props {
    run: Run;
    lane: RunLane;
    pointed?: Path;
    onpoint: (path: Path | undefined) => void;
  }

  const { run, lane, pointed, onpoint }: Props = $props();

  const format = $derived(lane.loop.format);
  const index = $derived(Math.min(run.index, lane.steps.length - 1));
  const step = $derived(lane.steps[index]);
  const isWaiting = $derived(lane.isBusy && run.index >= lane.steps.length);
  const content = $derived(step && presentStep(format, step));
  const reply = $derived(step?.kind === 'reply' && !isWaiting ? step : undefined);
  const events = $derived(isWaiting ? lane.arriving : reply?.events);
  const playback = $derived(events && new Playback(format, events));
  const frameAt = $derived((count: number) => playback?.frameAt(count) ?? { events: [], parts: [], signal: null });
  const isWiredLive = $derived(lane.endpoint !== undefined);
  /** The reply that this step follows from. A request goes wherever its reply came from, or else where the lane is wired. */
  const source = $derived(
    step?.kind === 'request' || isWaiting
      ? lane.steps[index + 1]
      : lane.steps.findLast(({ kind }, at) => at <= index && kind === 'reply'),
  );
  const isLive = $derived(source?.kind === 'reply' ? source.exchange.live === true : isWiredLive);
  const hasLeftLive = $derived(!isLive && lane.steps.some(({ record }, at) => at <= index && record?.live));
  const isEditable = $derived(
    !lane.isBusy && (!run.isStale || run.isPristine) && step && STEPS[step.kind].edited !== undefined,
  );

  const editDraft = $derived(run.editDraft?.lane === lane && run.editDraft.index === index ? run.editDraft : undefined);

  function statusOf(shown: Step | undefined): Verdict | undefined {
    if (isWaiting) return { tone: 'info', text: 'Waiting…' };
    if (shown?.kind === 'reply')
      return {
        tone: shown.failure ? 'error' : 'fine',
        text: `${shown.exchange.status || 'No reply'}${shown.failure && shown.exchange.status === 200 ? ', failed' : ''}`,
      };
    if (shown?.kind === 'answer')
      return shown.ending === 'answered'
        ? { tone: 'fine', text: 'Answered' }
        : { tone: 'warning', text: shown.ending === 'limit' ? 'Round limit' : 'Stopped' };
    return shown?.record?.edited ? { tone: 'warning', text: 'Edited' } : undefined;
  }

  function captionOf(shown: Step | undefined): string | undefined {
    if (shown?.kind === 'request' || isWaiting) return undefined;
    if (shown?.kind !== 'reply') return shown && STEPS[shown.kind].title;
    const { ms, firstEventMs } = shown.exchange;
    if (shown.record?.edited) return 'Edited reply';
    return firstEventMs === undefined ? `${ms ?? 0} ms` : `${firstEventMs} ms to first event`;
  }

  const remarks = $derived([
    ...(hasLeftLive ? ['Live is off, so from here the mock answers.'] : []),
    ...(content?.remarks ?? []),
    ...(reply?.reply?.usage
      ? [`${usageText(reply.reply.usage)}${reply.events && reply.exchange.ms ? `, in ${reply.exchange.ms} ms` : ''}.`]
      : []),
    ...(step?.kind === 'request' && isLive ? [`Sent with \`authorization: Bearer ••••\`.`] : []),
  ]);

  function openInDecode({ request, exchange }: NonNullable<typeof reply>): void {
    const { decode } = createWorkspace({
      decode: {
        paste: `POST ${format.vendor.basePath}${request.path}\n\n${printJson(request.body)}\n\nHTTP/1.1 ${exchange.status}\n\n${exchange.text}`,
      },
    });
    if (store.workspace.decode.paste) store.keepCopy();
    store.update({ decode });
    store.show('decode');
  }

  function retry(): void {
    focusNextStep();
    void run.retry(lane);
  }

  function save(text: string): void {
    run.editDraft = undefined;
    void run.edit(lane, index, text);
  }
</script>

{#snippet stream()}
  <StreamView
    length={isWaiting ? lane.arrived : (events?.length ?? 0)}
    position={run.scrubbed[format.id]}
    {frameAt}
    onseek={(position) => run.scrub(format.id, position)}
  />
{/snippet}

<Lane
  {format}
  {content}
  caption={captionOf(step)}
  {remarks}
  problems={lane.fault ? [{ id: 'fault', severity: 'error', message: lane.fault }] : content?.problems}
  followMarks
  {pointed}
  {onpoint}
  body={events?.length ? stream : undefined}
>
  {#snippet status()}
    {const verdict = $derived(statusOf(step))}
    <Badge tone={isLive ? 'warning' : 'info'} text={isLive ? 'Live' : 'Mock'} />
    {#if verdict}<Badge {...verdict} />{/if}
  {/snippet}
  {#snippet actions()}
    {#if isEditable}<button class="button quiet small" onclick={() => (run.editDraft = { lane, index })}>
        Edit
      </button>{/if}
  {/snippet}
  {#snippet footer()}
    {#if reply}
      <div class="toolbar">
        {#if lane.canRetry && reply === lane.last && (reply.failure?.retry || isLive) && !run.isStale}
          <button class={['button small', { primary: reply.failure?.retry }]} onclick={retry}>
            {reply.failure?.retry ? 'Retry' : 'Send again'}
          </button>
        {/if}
        <button class="button small" onclick={() => openInDecode(reply)}>Open in Decode</button>
      </div>
    {/if}
  {/snippet}
</Lane>

{#if editDraft && step && content}
  <EditDialog
    title="Edit {format.name}: {STEPS[step.kind].title}"
    text={reply?.events ? reply.exchange.text : content.json}
    bind:draft={editDraft.text}
    shape={STEPS[step.kind].edited}
    onsave={save}
    onclose={() => (run.editDraft = undefined)}
  />
{/if}

<style>
  .toolbar {
    padding: 0 12px 8px;
  }
</style>
