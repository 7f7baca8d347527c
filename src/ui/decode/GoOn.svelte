<!-- @component The way from a paste on to Define and Run. -->
<script lang="ts">
  import { store } from '../../workspace/store.svelte';
  import { createWorkspace, type View } from '../../workspace/workspace';
  import { chosenSetup } from './chosen';

  /** The tools here take the place of Define's, so they open as a workspace of their own. */
  async function goOn(view: View): Promise<void> {
    const { setup, left = [] } = (await chosenSetup()) ?? {};
    const { decode, lanes, setup: own } = store.workspace;
    if (!setup || (view === 'define' && setup.tools === '')) {
      store.notice = 'This paste declares no tools and makes no calls.';
      return;
    }
    const history = view === 'run' ? setup.history : undefined;
    store.open(createWorkspace({ view, decode, lanes, setup: { ...setup, tools: setup.tools || own.tools, history } }));
    if (view === 'run' && left.length > 0)
      store.notice = `Run has no control for ${left.join(', ')}. To send the same, edit the request.`;
  }
</script>

<div class="toolbar">
  <button class="button" onclick={() => goOn('define')}>Open tools in Define</button>
  <button class="button" onclick={() => goOn('run')}>Continue in Run</button>
</div>
