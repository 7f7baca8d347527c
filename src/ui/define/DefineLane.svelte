<script lang="ts">
  import { currentModels, modelsWhere } from '../../core/formats/models';
  import type { BasicFormat } from '../../core/formats/wire-format';
  import type { Path } from '../../core/json/path';
  import { count } from '../../core/words';
  import { store } from '../../workspace/store.svelte';
  import Badge from '../parts/Badge.svelte';
  import Lane from '../parts/Lane.svelte';
  import Prose from '../parts/Prose.svelte';
  import { definition } from './definition.svelte';

  interface Props {
    format: BasicFormat;
    pointed?: Path;
    onpoint: (path: Path | undefined) => void;
  }

  const { format, pointed, onpoint }: Props = $props();

  const switches = $derived(store.workspace.setup.switches);
  const { good, unreadable } = $derived(definition);
  const verdict = $derived(
    unreadable ? { tone: 'warning' as const, text: 'Stale' } : good?.reports?.[format.id]?.verdict,
  );

  function onPurpose(): string {
    if (switches.purpose === 'tool') return format.traits.tool;
    if (switches.purpose === 'structured') return format.traits.output;
    const refusing = modelsWhere(format.vendor.models, ({ forcedChoice }) => forcedChoice === 'refused');
    return refusing.length > 0
      ? `This is refused by ${refusing.join(', ')}, and probably by later models.`
      : 'This is the older way to get JSON: the arguments are the answer.';
  }

  function onOwnStrict(): string[] {
    const setting = switches.strict !== false;
    const amount = good?.tools.filter(({ strict = setting }) => strict !== setting).length ?? 0;
    const owners = count(amount, 'tool has its', 'tools have their');
    return amount > 0 ? [`${owners} own \`strict\`, which the Strict setting does not change.`] : [];
  }

  const setModel = (model: string): void =>
    store.updateSwitches({ models: { ...switches.models, [format.id]: model.trim() } });

  function setOlderDialect(isOn: boolean): void {
    const others = switches.olderDialects.filter((id) => id !== format.id);
    store.updateSwitches({ olderDialects: isOn ? [...others, format.id] : others });
  }
</script>

<Lane
  {format}
  content={good?.lanes[format.id]}
  stale={unreadable !== undefined}
  remarks={[onPurpose(), ...onOwnStrict()]}
  {pointed}
  {onpoint}
>
  {#snippet status()}{#if verdict}<Badge {...verdict} />{/if}{/snippet}
  {#snippet footer()}
    {#if format.olderDialect}
      <label class="muted">
        <input
          type="checkbox"
          checked={switches.olderDialects.includes(format.id)}
          onchange={(event) => setOlderDialect(event.currentTarget.checked)}
        />
        <span><Prose text={format.olderDialect} /></span>
      </label>
    {/if}
    <label class="muted">
      Model
      <input
        class="mono grow"
        list="models-{format.id}"
        spellcheck="false"
        placeholder={format.defaultModel}
        value={switches.models[format.id] ?? ''}
        oninput={(event) => setModel(event.currentTarget.value)}
      />
      <datalist id="models-{format.id}">
        {#each currentModels(format.vendor.models) as model (model)}<option value={model}></option>{/each}
      </datalist>
    </label>
  {/snippet}
</Lane>

<style>
  label {
    display: flex;
    gap: 6px;
    align-items: center;
    padding-left: 12px;
    border-top: 1px solid var(--line);
  }

  input {
    min-height: 27px;
    padding-inline: 4px;
    border: 0;
    background: none;
    color: var(--ink);
  }

  input::placeholder {
    color: var(--muted);
  }
</style>
