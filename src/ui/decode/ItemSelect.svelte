<!-- @component A choice among the items of a paste. A long log lists only those around the chosen one. -->
<script lang="ts">
  import type { NamedItem } from '../../views/decode/subject';

  interface Props {
    label: string;
    items: readonly NamedItem[];
    value: number;
    onchange: (item: number) => void;
  }

  const { label, items, value, onchange }: Props = $props();

  const REACH = 300;

  const position = $derived(items.findIndex(({ item }) => item === value));
  const listed = $derived(items.slice(Math.max(0, position - REACH), position + REACH));
</script>

<select class="field" aria-label={label} {value} onchange={(event) => onchange(Number(event.currentTarget.value))}>
  {#each listed as { item, name } (item)}<option value={item}>{name}</option>{/each}
</select>
