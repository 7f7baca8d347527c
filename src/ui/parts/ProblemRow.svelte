<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { ProviderError, Severity } from '../../core/model/problem';
  import Badge from './Badge.svelte';
  import Prose from './Prose.svelte';

  interface Props {
    severity: Severity;
    message: string;
    /** Where it is, in words. */
    place?: string;
    refusals?: readonly { name: string; refusal?: ProviderError; source?: string }[];
    onreveal?: () => void;
    action?: Snippet;
  }

  const { severity, message, place, refusals = [], onreveal, action }: Props = $props();

  const LABELS = { error: 'Error', warning: 'Warning', info: 'Note' };
  const sourced = $derived(refusals.filter(({ source }) => source));
</script>

<li>
  <Badge tone={severity} text={LABELS[severity]} />
  <div class="grow">
    <p>
      <Prose text={message} />
      {#if place}<button class="link" onclick={onreveal}>{place}</button>{/if}
    </p>
    {#if sourced.length > 0}
      <details class="muted">
        <summary>
          {sourced.some(({ refusal }) => refusal) ? 'The error' : 'The source of this rule'} in
          {sourced.map(({ name }) => name).join(', ')}
        </summary>
        {#each sourced as { name, refusal, source } (name)}
          {#if refusal}<p class="mono refusal">{refusal.status} {refusal.message}</p>{/if}
          <p>Source: {source}.</p>
        {/each}
      </details>
    {/if}
  </div>
  {@render action?.()}
</li>

<style>
  li {
    display: flex;
    flex-wrap: wrap;
    gap: 4px 10px;
    align-items: baseline;
    padding: 7px 8px 7px 12px;
    overflow-wrap: anywhere;
  }

  li:not(:last-child) {
    border-bottom: 1px solid var(--line);
  }

  .grow {
    flex-basis: 220px;
  }

  .link {
    font-size: 12px;
  }

  summary {
    width: fit-content;
    padding-block: 3px;
    cursor: pointer;
  }

  .refusal {
    margin-block: 4px 2px;
    padding-left: 8px;
    border-left: 2px solid var(--edge);
    color: var(--ink);
  }
</style>
