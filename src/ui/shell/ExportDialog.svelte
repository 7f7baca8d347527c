<script lang="ts">
  import { exportCode, type Language } from '../../core/export/export-code';
  import { loadFormat } from '../../core/formats';
  import { loopSetup } from '../../core/loop/setup';
  import type { Format } from '../../core/model/tool';
  import type { Broken } from '../../core/readers/tools/read-source';
  import { live } from '../../transport/settings.svelte';
  import { withSource } from '../../views/define/describe';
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

  const { onclose }: { onclose: () => void } = $props();

  const EXTENSIONS: Record<Language, string> = { typescript: 'ts', python: 'py', curl: 'sh' };

  let formatId = $state<Format>(shownLanes.current?.id ?? '');
  let language = $state<Language>('typescript');

  /** Opened from Decode, the dialog exports the paste. */
  async function setupToExport(): Promise<Setup> {
    const { view, setup } = store.workspace;
    const pasted = view === 'decode' ? await (await import('../decode/chosen')).chosenSetup() : undefined;
    return pasted?.setup ?? setup;
  }

  const masking = setupToExport().then((setup) => withoutCertainSecrets({ setup }, live.keys));

  async function write(id: Format, target: Language): Promise<{ code: string } | Broken> {
    const { setup } = (await masking).state;
    const format = await loadFormat(id);
    const loop = await withSource(setup.tools, ({ tools }) =>
      loopSetup(format, tools, { ...setup, stream: false, reasoning: false }),
    );
    return 'broken' in loop ? loop : { code: await exportCode(target, loop) };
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
  </div>
  <div class="card">
    {#await write(formatId, language) then result}
      {#if 'broken' in result}
        <p class="card-head" role="alert">
          <span>The tools cannot be read. <Prose text={result.broken.message} /></span>
        </p>
      {:else}
        {const name = $derived(`tool_loop.${EXTENSIONS[language]}`)}
        <div class="card-head">
          <span class="mono grow">{name}</span>
          <button class="button quiet small" onclick={() => download(name, result.code)}>Download</button>
          <CopyButton text={result.code} />
        </div>
        <CodeView label="Code" text={result.code} isText />
      {/if}
    {/await}
  </div>
  {#await masking then { secrets }}
    {#if secrets.length > 0}<p>The code has <code>REDACTED</code> in place of {listSecrets(secrets)}.</p>{/if}
  {/await}
</Dialog>

<style>
  .card {
    height: 68dvh;
    background: var(--sunken);
  }
</style>
