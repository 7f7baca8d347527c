<script lang="ts">
  import { EXAMPLES } from '../../workspace/examples';
  import { withExample } from '../../workspace/first-visit';
  import { store } from '../../workspace/store.svelte';
  import Menu from '../parts/Menu.svelte';

  const items = EXAMPLES.map((example) => ({
    label: example.label,
    choose: () => store.open({ ...withExample(example), view: store.workspace.view, lanes: store.workspace.lanes }),
  }));
</script>

<Menu label="Examples" {items} />
