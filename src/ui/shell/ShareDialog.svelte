<script lang="ts">
  import { count } from '../../core/words';
  import { listSecrets } from '../../workspace/places';
  import { toFile } from '../../workspace/share';
  import { store } from '../../workspace/store.svelte';
  import { MAX_NOTE_LENGTH, type Workspace } from '../../workspace/workspace';
  import CopyButton from '../parts/CopyButton.svelte';
  import Dialog from '../parts/Dialog.svelte';
  import { download, saveBackup, WORKSPACE_FILE } from '../parts/files';
  import ShareMarkdown from './ShareMarkdown.svelte';
  import ShareParts from './ShareParts.svelte';
  import ShareSecrets from './ShareSecrets.svelte';
  import { Sharing } from './sharing.svelte';

  const { onclose }: { onclose: () => void } = $props();

  const CHAT_LIMIT = 2000;
  const MAX_SHOWN_LINK = 50_000;

  const sharing = new Sharing(store.workspace);
  const { outcome, problem, choices } = $derived(sharing);
  const link = $derived(outcome?.link);
  const isPasteLeftOut = $derived(outcome?.workspace.decode.file !== undefined);
  const secrets = $derived(outcome ? [...outcome.remaining, ...outcome.secrets] : []);

  const saveFile = async (shared: Workspace): Promise<void> => download(WORKSPACE_FILE, await toFile(shared));
</script>

<Dialog title="Share" {onclose}>
  <p role="status">
    {#if problem}
      <b>No link was made,</b> because the workspace could not be checked for secrets ({problem}).
    {:else if !outcome}
      Making the link…
    {:else if outcome.remaining.length > 0}
      <b>No link was made,</b> because Toolwire could not mask {listSecrets(outcome.remaining)}. Remove it from your
      text, or choose Keep.
    {:else if isPasteLeftOut}
      <b>This paste is too large to share,</b> and it has no problem in a conversation to cut out. Send its own file, or paste
      only the part that matters.
    {:else if link}
      <b>{outcome.isCopied ? 'Link copied.' : 'Copy this link.'}</b> It is {count(link.length, 'character')} long.
      {#if link.length > CHAT_LIMIT}Chat apps may cut a long link. In a chat, send the file instead.{/if}
    {:else}
      <b>This is too large for a link.</b> Send it as a file, which opens under Workspaces.
    {/if}
  </p>
  <fieldset class="toolbar" disabled={sharing.isBusy}>
    {#if link}
      <input
        class="field mono"
        readonly
        aria-label="Link"
        value={link.length > MAX_SHOWN_LINK ? `${link.slice(0, 200)}…` : link}
        onfocus={(event) => event.currentTarget.select()}
      />
      <CopyButton text={link} label="Copy link" quiet={false} />
    {/if}
    {#if outcome?.remaining.length === 0 && !isPasteLeftOut}
      {#if outcome.workspace.view === 'decode'}<ShareMarkdown shared={outcome.workspace} {link} />{/if}
      <button class="button" onclick={() => saveFile(outcome.workspace)}>Save as a file</button>
    {:else if problem ?? outcome?.remaining.length}
      <button class="button" onclick={saveBackup}>Save a file for yourself</button>
      <span class="muted">It may hold secrets.</span>
    {/if}
  </fieldset>
  <ShareParts {sharing} />
  {#if secrets.length > 0}
    <section>
      <h3>What is masked</h3>
      <p class="muted">These look like secrets. Each reads <code>REDACTED</code>, or 0 if it is a number.</p>
      <ShareSecrets {secrets} kept={choices.kept} onkeep={(kept) => sharing.choose({ kept })} />
    </section>
  {/if}
  <section>
    <h3><label for="share-note">Note for the reader</label></h3>
    <textarea
      id="share-note"
      class="field"
      rows="2"
      maxlength={MAX_NOTE_LENGTH}
      placeholder="Optional. It is shown above the view."
      value={choices.note}
      oninput={(event) => sharing.choose({ note: event.currentTarget.value })}></textarea>
  </section>
  <p class="muted">
    Everything is in the link itself, and nothing was uploaded. Your Live settings are never included.
  </p>
</Dialog>

<style>
  fieldset {
    min-width: 0;
    margin: 0;
    padding: 0;
    border: 0;
  }

  fieldset .field {
    flex: 1 0 100%;
  }

  section {
    display: grid;
    gap: 4px;
  }

  textarea {
    height: auto;
    padding-block: 6px;
    resize: vertical;
  }
</style>
