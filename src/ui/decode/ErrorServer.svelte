<!-- @component Lets the user say which server a request went to, so that its own rules apply. -->
<script lang="ts">
  import { serverById, SERVERS, type KnownServer } from '../../core/check/servers/table';

  interface Props {
    /** The id that the user chose. */
    value?: string;
    /** The server that the paste was checked for. */
    known?: KnownServer;
    onchange: (id: string | undefined) => void;
  }

  const { value, known, onchange }: Props = $props();

  const byName = SERVERS.toSorted((a, b) => a.name.localeCompare(b.name));

  const detected = $derived.by(() => {
    const name = serverById(value) ? undefined : serverById(known?.id)?.name;
    if (!name) return 'automatic';
    return known?.isGuess ? `probably ${name}` : name;
  });
</script>

<select
  class="field"
  aria-label="Server"
  value={serverById(value)?.id ?? ''}
  onchange={(event) => onchange(event.currentTarget.value || undefined)}
>
  <option value="">Server: {detected}</option>
  {#each byName as { id, name } (id)}<option value={id}>{name}</option>{/each}
</select>

<style>
  select {
    min-height: 24px;
    padding-block: 0;
    font-size: 12px;
  }
</style>
