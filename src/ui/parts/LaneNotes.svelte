<!-- @component What there is to say about a lane's JSON: its problems, remarks and changes, grouped by cause. -->
<script lang="ts">
  import { bracketPath, type Path } from '../../core/json/path';
  import type { Change, Problem } from '../../core/model/problem';
  import { count } from '../../core/words';
  import { groupChanges, type Group } from '../../views/problem-groups';
  import Disclosure from './Disclosure.svelte';
  import Paged from './Paged.svelte';
  import Prose from './Prose.svelte';

  interface Props {
    problems: readonly Problem[];
    remarks: readonly string[];
    changes: readonly Change[];
    /** Takes the place in the JSON that a note is about, while the note is pointed at. */
    onpoint: (path: Path | undefined) => void;
  }

  const { problems, remarks, changes, onpoint }: Props = $props();

  const SIGNS = { changed: '+', added: '+', lost: '−', error: '×', warning: '!', info: 'i' };

  /** What was lost has a place only in the input. */
  const placeInLane = ({ kind, path }: Change): Path | undefined => (kind === 'lost' ? undefined : path);
  const hasKey = (path: Path): boolean => path.some((step) => typeof step === 'string');
</script>

{#snippet note(kind: keyof typeof SIGNS, message: string, path?: Path, detail?: string)}
  <div
    class={['note', kind]}
    role="presentation"
    onpointerenter={() => onpoint(path)}
    onpointerleave={() => onpoint(undefined)}
  >
    <b role="img" aria-label={kind}>{SIGNS[kind]}</b>
    <span>
      <Prose text={message} />
      {#if detail}<span class="mono">{detail}</span>{/if}
    </span>
  </div>
{/snippet}

{#snippet problem({ severity, message, path }: Problem)}
  <li>{@render note(severity, message, path)}</li>
{/snippet}

{#snippet member(change: Change)}
  <li>
    {@render note(change.kind, change.cause ? change.message : '', placeInLane(change), bracketPath(change.path))}
  </li>
{/snippet}

{#snippet group(members: Group<Change>)}
  {const [first] = $derived(members)}
  <li>
    {#if members.length === 1}
      {const place = $derived(first.kind === 'lost' && hasKey(first.path) ? bracketPath(first.path) : undefined)}
      {@render note(first.kind, first.message, placeInLane(first), place)}
    {:else}
      {@render note(first.kind, first.cause ?? first.message, placeInLane(first))}
      <div class="members">
        <Disclosure summary={count(members.length, 'place')}>
          <ul><Paged items={members} item={member} /></ul>
        </Disclosure>
      </div>
    {/if}
  </li>
{/snippet}

<!-- svelte-ignore a11y_no_noninteractive_tabindex (what scrolls must be reachable by keyboard) -->
<ul class="scroll" tabindex="0" aria-label="Notes">
  <Paged items={problems} item={problem} />
  {#each remarks as remark, index (index)}<li class="note"><span><Prose text={remark} /></span></li>{/each}
  <Paged items={groupChanges(changes)} item={group} />
</ul>

<style>
  .scroll {
    flex: 1 1 auto;
    min-height: 52px;
    max-height: var(--notes-height, clamp(84px, 32dvh - 150px, 220px));
    padding: 6px 12px;
    color: var(--muted);
    font-size: 12px;
  }

  .note {
    display: flex;
    gap: 6px;
    padding-block: 2px;
    overflow-wrap: anywhere;
  }

  .members {
    margin: -4px 0 0 14px;
  }

  .mono {
    font-size: 11px;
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
</style>
