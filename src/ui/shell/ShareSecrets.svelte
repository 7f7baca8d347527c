<!-- @component The secrets that Share found, each with its places and a choice to keep it. -->
<script lang="ts">
  import { count } from '../../core/words';
  import { groupBy } from '../../views/problem-groups';
  import type { PlacedSecret } from '../../workspace/mask';
  import { placeOf } from '../../workspace/places';

  interface Props {
    secrets: readonly PlacedSecret[];
    kept: readonly string[];
    onkeep: (kept: readonly string[]) => void;
  }

  const { secrets, kept, onkeep }: Props = $props();

  const PAGE = 20;

  let shown = $state(PAGE);
  const groups = $derived(groupBy(secrets, ({ value }) => value));

  /** Enough to recognise it by, and safe to show on a shared screen. */
  const hintOf = (value: string): string => `${value.slice(0, Math.min(7, Math.ceil(value.length / 4)))}…`;

  function placesOf(uses: readonly PlacedSecret[]): string {
    const [first, ...others] = new Set(uses.map(placeOf));
    return others.length > 0 ? `${first} and ${count(others.length, 'other place')}` : (first ?? '');
  }

  const toggled = (value: string): string[] =>
    kept.includes(value) ? kept.filter((other) => other !== value) : [...kept, value];
</script>

<ul aria-label="Secrets">
  {#each groups.slice(0, shown) as uses (uses[0].value)}
    {const { kind, value } = $derived(uses[0])}
    {const place = $derived(placesOf(uses))}
    <li>
      <span class="grow">The {kind} <code>{hintOf(value)}</code> <span class="muted">in {place}</span></span>
      {#if kind !== 'live key'}
        <label class="button small">
          <input
            type="checkbox"
            aria-label="Keep the {kind} in {place}"
            checked={kept.includes(value)}
            onchange={() => onkeep(toggled(value))}
          />
          Keep
        </label>
      {/if}
    </li>
  {/each}
</ul>
{#if groups.length > shown}
  <button class="link" onclick={() => (shown += PAGE * 5)}>Show more of the {groups.length - shown} others</button>
{/if}

<style>
  li {
    display: flex;
    gap: 10px;
    align-items: center;
    padding-block: 4px;
    border-top: 1px solid var(--line);
  }
</style>
