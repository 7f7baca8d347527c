<!-- @component The inside of one lane: its name, its JSON, and what there is to say about that. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { WireFormat } from '../../core/formats/wire-format';
  import { bracketPath, PathMap, reversed, type Path } from '../../core/json/path';
  import type { Change, Problem } from '../../core/model/problem';
  import { count } from '../../core/words';
  import { maskKeys } from '../../transport/endpoint';
  import { live } from '../../transport/settings.svelte';
  import type { LaneContent } from '../../views/lane';
  import CodeView from './CodeView.svelte';
  import CopyButton from './CopyButton.svelte';
  import Prose from './Prose.svelte';

  interface Props {
    format: WireFormat;
    content?: LaneContent & { isText?: boolean };
    caption?: string;
    remarks?: readonly string[];
    problems?: readonly Problem[];
    stale?: boolean;
    followMarks?: boolean;
    /** The place being pointed at, in the terms that all lanes share. */
    pointed?: Path;
    onpoint?: (path: Path | undefined) => void;
    status: Snippet;
    actions?: Snippet;
    /** Shown in place of the JSON. */
    body?: Snippet;
    footer?: Snippet;
  }

  const {
    format,
    content,
    caption,
    remarks = [],
    problems = [],
    stale = false,
    followMarks,
    pointed,
    onpoint,
    status,
    actions,
    body,
    footer,
  }: Props = $props();

  const MAX_LISTED = 40;
  const SIGNS = { changed: '+', added: '+', lost: '−', error: '×', warning: '!', info: 'i' };

  const json = $derived(maskKeys(content?.json ?? '', live.keys));
  const inward = $derived(new PathMap(content?.links ?? []));
  const outward = $derived(new PathMap(reversed(content?.links ?? [])));
  let noted = $state.raw<Path>();

  /** Notes that say the same are listed once, losses first. */
  const groups = $derived.by(() => {
    const changes = content?.changes ?? [];
    // eslint-disable-next-line svelte/prefer-svelte-reactivity -- a local, never changed once made
    const byMessage = new Map<string, Change[]>();
    for (const change of [
      ...changes.filter(({ kind }) => kind === 'lost'),
      ...changes.filter(({ kind }) => kind !== 'lost'),
    ]) {
      const group = byMessage.get(change.message);
      if (group) group.push(change);
      else byMessage.set(change.message, [change]);
    }
    return [...byMessage.values()];
  });

  const placesOf = (changes: Change[]): string =>
    changes
      .slice(0, 12)
      .map(({ path }) => (path.some((step) => typeof step === 'string') ? bracketPath(path) : ''))
      .filter(Boolean)
      .join(', ') + (changes.length > 12 ? `, and ${changes.length - 12} more` : '');
</script>

{#snippet entry(kind: keyof typeof SIGNS, message: string, path?: Path, detail?: string)}
  <li class={kind} onpointerenter={() => (noted = path)} onpointerleave={() => (noted = undefined)}>
    <b role="img" aria-label={kind}>{SIGNS[kind]}</b>
    <span>
      <Prose text={message} />
      {#if detail}<span class="mono detail">{detail}</span>{/if}
    </span>
  </li>
{/snippet}

<div class="card-head">
  <div class="names grow">
    <h2>{format.name}</h2>
    <span class="muted">{format.vendor.name}</span>
  </div>
  {@render status()}
</div>
<div class="bar">
  <span class="mono grow one-line">
    {caption ?? `POST ${format.vendor.basePath}${content?.path ?? format.request.pathFor({})}`}
  </span>
  {@render actions?.()}
  {#if content}<CopyButton text={json} />{/if}
</div>
<div class={['body', { stale }]}>
  {#if body}
    {@render body()}
  {:else if content}
    <CodeView
      label="{format.name} JSON"
      text={json}
      isText={content.isText}
      marks={content.marks}
      {followMarks}
      lit={noted ?? (pointed && inward.follow(pointed))}
      onpoint={(path) => onpoint?.(path && outward.follow(path))}
    />
  {/if}
</div>
<div class="foot">
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (what scrolls must be reachable by keyboard) -->
  <ul class="scroll" tabindex="0" aria-label="Notes">
    {#each problems.slice(0, MAX_LISTED) as { severity, message, path }, index (index)}
      {@render entry(severity, message, path)}
    {/each}
    {#each remarks as remark, index (index)}<li><span><Prose text={remark} /></span></li>{/each}
    {#each groups.slice(0, MAX_LISTED) as changes, index (index)}
      {const [{ kind, message, path }] = $derived(changes as [Change])}
      {#if kind === 'lost'}
        {@render entry(kind, message, undefined, placesOf(changes))}
      {:else}
        {@render entry(kind, message, path, changes.length > 1 ? `×${changes.length}` : undefined)}
      {/if}
    {/each}
    {#if groups.length > MAX_LISTED}<li class="muted">And {count(groups.length - MAX_LISTED, 'more note')}.</li>{/if}
  </ul>
  {@render footer?.()}
</div>

<style>
  /* Where the vendor's name does not fit, it wraps out of sight. */
  .names {
    display: flex;
    flex-wrap: wrap;
    column-gap: 8px;
    align-items: baseline;
    height: 1lh;
    overflow: hidden;
  }

  h2 {
    white-space: nowrap;
  }

  .bar {
    display: flex;
    align-items: center;
    min-height: 29px;
    padding: 0 4px 0 12px;
    border-bottom: 1px solid var(--line);
    background: var(--sunken);
    color: var(--muted);
  }

  .bar .mono,
  .detail {
    font-size: 11px;
  }

  .body,
  .foot {
    display: flex;
    flex-direction: column;
    min-height: 0;
  }

  .stale {
    background: repeating-linear-gradient(135deg, var(--chip) 0 1px, transparent 1px 9px);
    filter: grayscale(1);
  }

  .foot {
    border-top: 1px solid var(--line);
    background: var(--sunken);
  }

  ul {
    flex: 1 1 auto;
    min-height: 52px;
    max-height: clamp(84px, 32dvh - 150px, 220px);
    padding: 6px 12px;
    color: var(--muted);
    font-size: 12px;
  }

  li {
    display: flex;
    gap: 6px;
    padding-block: 2px;
    overflow-wrap: anywhere;
  }

  b {
    flex: none;
    width: 8px;
    color: var(--warning);
    font-family: var(--mono);
  }

  .error,
  .warning {
    color: var(--ink);
  }

  :is(.error, .lost) b {
    color: var(--error);
  }

  @media (width < 860px) {
    .body {
      min-height: 120px;
      max-height: 58dvh;
    }
  }
</style>
