<script lang="ts">
  import { EXAMPLES } from '../../workspace/examples';
  import { store } from '../../workspace/store.svelte';
  import { createWorkspace } from '../../workspace/workspace';
  import Menu from '../parts/Menu.svelte';

  const items = EXAMPLES.map((example) => ({
    label: example.label,
    choose: () => store.open(createWorkspace({ view: store.workspace.view, setup: example })),
  }));
</script>

<Menu label="Examples" {items} />
