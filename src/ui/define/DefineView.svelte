<script lang="ts">
  import { currentModels, modelsWhere } from '../../core/formats/models';
  import type { WireFormat } from '../../core/formats/wire-format';
  import type { Path } from '../../core/json/path';
  import type { Format } from '../../core/model/tool';
  import { descend, memberSpan, pathAtOffset } from '../../core/text/outline';
  import { count } from '../../core/words';
  import type { Verdict } from '../../views/decode/summary';
  import type { DefineProblem } from '../../views/define/describe';
  import { store } from '../../workspace/store.svelte';
  import { createWorkspace } from '../../workspace/workspace';
  import Editor from '../editor/Editor.svelte';
  import Badge from '../parts/Badge.svelte';
  import FileButton from '../parts/FileButton.svelte';
  import Lane from '../parts/Lane.svelte';
  import { shownLanes } from '../parts/lanes.svelte';
  import Lanes from '../parts/Lanes.svelte';
  import Split from '../parts/Split.svelte';
  import { definition } from './definition.svelte';
  import ExampleMenu from './ExampleMenu.svelte';
  import Problems from './Problems.svelte';
  import Switches from './Switches.svelte';

  const setup = $derived(store.workspace.setup);
  const wholeRequest = $derived(store.workspace.wholeRequest);
  const { good, fault } = $derived(definition);
  const current = $derived(fault ? undefined : good);
  const problems: DefineProblem[] = $derived(
    fault ? [{ ...fault, fix: undefined, refusals: [] }] : (good?.problems ?? []),
  );
  const overridden = $derived(
    good?.tools.filter(({ strict }) => strict !== undefined && strict !== setup.switches.strict).length ?? 0,
  );

  let editor: Editor;
  let pointed = $state.raw<Path>();
  const lit = $derived(
    pointed?.length && current?.outline ? memberSpan(descend(current.outline, pointed).node) : undefined,
  );

  $effect.pre(() => definition.update({ ...setup, wholeRequest, lanes: shownLanes.ids, generation: store.generation }));

  function pointAt(offset: number | undefined): void {
    const path = offset !== undefined && current?.outline ? pathAtOffset(current.outline, offset) : undefined;
    if (path?.join() !== pointed?.join()) pointed = path;
  }

  function verdictOn(format: Format): Verdict {
    const amount = (severity: string): number =>
      problems.filter(
        (problem) => problem.severity === severity && problem.refusals.some((refusal) => refusal.format === format),
      ).length;
    if (fault) return { tone: 'warning', text: 'Stale' };
    if (amount('error') > 0) return { tone: 'error', text: count(amount('error'), 'error') };
    return amount('warning') > 0
      ? { tone: 'warning', text: count(amount('warning'), 'warning') }
      : { tone: 'fine', text: 'Valid' };
  }

  function remarksOn({ traits, vendor }: WireFormat): string[] {
    const { purpose } = setup.switches;
    const refusing = modelsWhere(vendor.models, ({ forcedChoice }) => forcedChoice === 'refused');
    const forced =
      refusing.length > 0
        ? `Refused by ${refusing.join(', ')}, and probably by later models.`
        : 'The older way to get JSON: the arguments are the answer.';
    const own =
      overridden > 0
        ? [`${count(overridden, 'tool has its', 'tools have their')} own \`strict\`, which the switch leaves alone.`]
        : [];
    return [{ tool: traits.tool, structured: traits.output, forced }[purpose], ...own];
  }

  const setModel = (format: Format, model: string): void =>
    store.updateSwitches({ models: { ...setup.switches.models, [format]: model.trim() } });

  /** A file starts a workspace of its own, so that what was typed here is not overwritten. */
  const openTools = (tools: string): void =>
    store.open(createWorkspace({ lanes: store.workspace.lanes, setup: { ...setup, tools, history: undefined } }));
</script>

<Split>
  {#snippet left()}
    <div class="card grow">
      <div class="card-head">
        <h2>Tools</h2>
        <span class="grow"></span>
        <ExampleMenu />
        <FileButton label="Open file" ontext={openTools} />
      </div>
      <p class="read-as muted">{fault ? 'Cannot be read yet' : `Read as ${good?.readAs ?? '…'}`}</p>
      <Editor
        bind:this={editor}
        label="Tools"
        language="tools"
        value={setup.tools}
        placeholder="Paste tools in any API's shape, an MCP list or a JSON Schema, as JSON, JavaScript, Python or YAML."
        {problems}
        {lit}
        onchange={(tools) => store.updateSetup({ tools })}
        onpoint={pointAt}
        onfile={openTools}
      />
    </div>
  {/snippet}
  {#snippet right()}
    <Switches tools={good?.tools ?? []} />
    <Lanes>
      {#snippet lane(format)}
        <Lane
          {format}
          content={good?.lanes[format.id]}
          stale={fault !== undefined}
          remarks={remarksOn(format)}
          {pointed}
          onpoint={(path) => (pointed = path)}
        >
          {#snippet status()}{#if fault ?? good?.isChecked}<Badge {...verdictOn(format.id)} />{/if}{/snippet}
          {#snippet footer()}
            <label class="model muted">
              Model
              <input
                class="mono grow"
                list="models-{format.id}"
                spellcheck="false"
                placeholder={format.defaultModel}
                value={setup.switches.models[format.id] ?? ''}
                oninput={(event) => setModel(format.id, event.currentTarget.value)}
              />
              <datalist id="models-{format.id}">
                {#each currentModels(format.vendor.models) as model (model)}<option value={model}></option>{/each}
              </datalist>
            </label>
          {/snippet}
        </Lane>
      {/snippet}
    </Lanes>
    <Problems {problems} {current} onreveal={(span) => editor.reveal(span)} />
  {/snippet}
</Split>

<style>
  .model {
    display: flex;
    gap: 6px;
    align-items: center;
    padding-left: 12px;
    border-top: 1px solid var(--line);
  }

  .model input {
    min-height: 27px;
    padding-inline: 4px;
    border: 0;
    background: none;
    color: var(--ink);
  }

  .model input::placeholder {
    color: var(--muted);
  }
</style>
