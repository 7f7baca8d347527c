<script lang="ts">
  import { count } from '../../core/words';
  import { toLessonFragment } from '../../lessons/links';
  import { live } from '../../transport/settings.svelte';
  import { redactSoon } from '../../workers/background';
  import { toFile, toFragment } from '../../workspace/link';
  import { store } from '../../workspace/store.svelte';
  import { createWorkspace, type Workspace } from '../../workspace/workspace';
  import CopyButton from '../parts/CopyButton.svelte';
  import Dialog from '../parts/Dialog.svelte';
  import { copyText, download } from '../parts/files';

  const { onclose }: { onclose: () => void } = $props();

  const CHAT_LIMIT = 2000;
  /** Chrome opens no longer address. */
  const BROWSER_LIMIT = 2_000_000;

  function contentsOf({ view, setup, run, decode }: Workspace): string[] {
    const records = Object.values(run.tape).flat();
    const amount = (kind: 'edited' | 'live'): number => records.filter((record) => record?.[kind]).length;
    return [
      view === 'run' ? `The view that is open, at step ${run.step + 1}` : 'The view that is open',
      setup.tools && 'The tools as typed, with the switches, the message and the scenario',
      setup.handlers && 'The handlers',
      setup.history ? 'The conversation that the run continues' : '',
      run.setup ? 'The run on screen, with the earlier tools, message and handlers that it was made with' : '',
      decode.paste && `The paste in Decode (${count(decode.paste.length, 'character')})`,
      amount('edited') > 0 ? count(amount('edited'), 'edited step') : '',
      amount('live') > 0
        ? `${count(amount('live'), 'live reply', 'live replies')}, which can be stepped through with no key`
        : '',
    ].filter(Boolean);
  }

  /** An outdated run holds text that has since been deleted, so it travels only when it is what is on screen. */
  const withoutOldRun = (workspace: Workspace): Workspace =>
    workspace.run.setup && workspace.view !== 'run' ? { ...workspace, run: createWorkspace({}).run } : workspace;

  async function share(): Promise<{ workspace: Workspace; link?: string; isCopied: boolean; removed: string[] }> {
    const { workspace, removed } = await redactSoon(withoutOldRun(store.workspace), live.keys, { signatures: true });
    const address =
      location.origin + location.pathname + (toLessonFragment(workspace) ?? (await toFragment(workspace)));
    const link = address.length <= BROWSER_LIMIT ? address : undefined;
    return {
      workspace,
      link,
      isCopied: link !== undefined && (await copyText(link)),
      removed: Object.entries(removed).map(([kind, amount]) => count(amount, kind)),
    };
  }

  const sharing = share();
</script>

<Dialog title="Share" {onclose}>
  {#await sharing}
    <p class="muted">Making the link…</p>
  {:then { workspace, link, isCopied, removed }}
    {#if link}
      <p role="status">
        <b>{isCopied ? 'Link copied.' : 'Copy this link.'}</b> It is {count(link.length, 'character')} long.
      </p>
      <div class="toolbar">
        <input
          class="field mono grow"
          readonly
          aria-label="Link"
          value={link.length > 50_000 ? `${link.slice(0, 200)}…` : link}
          onfocus={(event) => event.currentTarget.select()}
        />
        <CopyButton text={link} label="Copy link" quiet={false} />
      </div>
    {:else}
      <p role="status"><b>This workspace is too large for a link.</b></p>
    {/if}
    <div class="toolbar">
      <p class="grow muted">
        {link && link.length <= CHAT_LIMIT
          ? 'The same workspace can be kept as a file.'
          : 'Chat apps cut links over about 2,000 characters. Send the file instead.'}
        Open it under Workspaces.
      </p>
      <button class="button" onclick={() => download('workspace.toolwire.json', toFile(workspace))}>
        Save as a file
      </button>
    </div>
    <h3>What is in it</h3>
    <ul>
      {#each contentsOf(workspace) as line (line)}<li>{line}</li>{/each}
    </ul>
    <h3>What is not</h3>
    <ul>
      {#if removed.length > 0}<li>
          <b>Taken out:</b>
          {removed.join(', ')}. Each now reads <code>REDACTED</code>.
        </li>{/if}
      <li>Your live keys and server addresses are never included.</li>
      <li>The state is in the link itself, after the <code>#</code>. Nothing was uploaded.</li>
    </ul>
  {:catch error}
    <p role="alert">No link was made, because the workspace could not be checked for secrets ({String(error)}).</p>
  {/await}
</Dialog>

<style>
  ul {
    margin-top: -8px;
    padding-left: 18px;
    list-style: disc;
  }
</style>
