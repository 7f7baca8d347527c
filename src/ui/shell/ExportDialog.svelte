<script lang="ts">
  import type { Language } from '../../core/export/request-code';
  import type { Format } from '../../core/model/tool';
  import type { Broken } from '../../core/readers/tools/read-source';
  import { codeList } from '../../core/words';
  import { live } from '../../transport/settings.svelte';
  import { describeExport, type Exported } from '../../views/export';
  import { withoutCertainSecrets } from '../../workspace/mask';
  import { listSecrets } from '../../workspace/places';
  import { store } from '../../workspace/store.svelte';
  import type { Setup } from '../../workspace/workspace';
  import CodeView from '../parts/CodeView.svelte';
  import CopyButton from '../parts/CopyButton.svelte';
  import Dialog from '../parts/Dialog.svelte';
  import { download } from '../parts/files';
  import { shownLanes } from '../parts/lanes.svelte';
  import Prose from '../parts/Prose.svelte';
  import Segmented from '../parts/Segmented.svelte';
  import ExportNotes from './ExportNotes.svelte';

  const { onclose }: { onclose: () => void } = $props();

  const EXTENSIONS: Record<Language, string> = { typescript: 'ts', python: 'py', curl: 'sh' };

  let formatId = $state<Format>(shownLanes.current?.id ?? '');
  let language = $state<Language>('typescript');
  let withHandlers = $state(true);
  /** The paste's settings that a setup has no place for. */
  let left = $state.raw<string[]>([]);

  /** Opened from Decode, the dialog exports the paste. */
  async function setupToExport(): Promise<Setup> {
    const { view, setup } = store.workspace;
    const pasted = view === 'decode' ? await (await import('../decode/chosen')).chosenSetup() : undefined;
    left = pasted?.left ?? [];
    return pasted?.setup ?? setup;
  }

  const masking = setupToExport().then((setup) => withoutCertainSecrets({ setup }, live.keys));

  async function write(id: Format, target: Language, hasHandlers: boolean): Promise<Exported | Broken> {
    const { setup } = (await masking).state;
    return describeExport({ ...setup, handlers: hasHandlers ? setup.handlers : '' }, id, target);
  }
</script>

<Dialog title="Export code" wide {onclose}>
  <div class="toolbar">
    <Segmented
      label="Format"
      options={shownLanes.formats.map(({ id, name }) => [id, name])}
      value={formatId}
      onchange={(id) => (formatId = id)}
    />
    <Segmented
      label="Language"
      options={[
        ['typescript', 'TypeScript'],
        ['python', 'Python'],
        ['curl', 'curl'],
      ]}
      value={language}
      onchange={(next) => (language = next)}
    />
    {#await masking then { state }}
      {#if language === 'typescript' && state.setup.handlers.trim() !== ''}
        <label><input type="checkbox" bind:checked={withHandlers} /> Include the handlers</label>
      {/if}
    {/await}
  </div>
  <div class="result">
    {#await write(formatId, language, withHandlers) then result}
      {#if 'broken' in result}
        <p role="alert">The tools cannot be read. <Prose text={result.broken.message} /></p>
      {:else}
        {const name = $derived(`tool_loop.${EXTENSIONS[language]}`)}
        <ExportNotes exported={result} />
        <div class="card">
          <div class="card-head">
            <span class="mono grow">{name}</span>
            <button class="button quiet small" onclick={() => download(name, result.code)}>Download</button>
            <CopyButton text={result.code} />
          </div>
          <CodeView label="Code" text={result.code} isText />
        </div>
      {/if}
    {/await}
  </div>
  {#if left.length > 0}<p><Prose text="The code leaves out these settings of the paste: {codeList(left)}." /></p>{/if}
  {#await masking then { secrets }}
    {#if secrets.length > 0}<p>The code has <code>REDACTED</code> in place of {listSecrets(secrets)}.</p>{/if}
  {/await}
</Dialog>

<style>
  label {
    display: flex;
    gap: 6px;
    align-items: center;
  }

  .result {
    display: flex;
    flex-direction: column;
    gap: 8px;
    height: 68dvh;
  }

  .card {
    flex: 1 0 200px;
    background: var(--sunken);
  }
</style>
