<!-- @component Copies the chosen problem as a bug report. It quotes only what the link holds, so it is masked alike. -->
<script lang="ts">
  import type { ProblemReport } from '../../views/decode/report';
  import { markdownReport } from '../../views/markdown-report';
  import { runMasking } from '../../workers/masking';
  import type { ReportJob } from '../../workers/masking-jobs';
  import { isLarge } from '../../workspace/texts';
  import type { Workspace } from '../../workspace/workspace';
  import CopyButton from '../parts/CopyButton.svelte';

  const { shared, link }: { shared: Workspace; link?: string } = $props();

  const { paste, format, server } = $derived(shared.decode);
  const tools = $derived(shared.setup.tools);

  async function report(job: Omit<ReportJob, 'chosen'>): Promise<ProblemReport | undefined> {
    const chosen = (await import('../decode/chosen')).chosenProblem();
    return runMasking(isLarge(job), (api) => api.report({ ...job, chosen }));
  }
</script>

{#await report({ paste, format, server, tools }) then found}
  {#if found}<CopyButton text={markdownReport(found, shared.note, link)} label="Copy as Markdown" quiet={false} />{/if}
{:catch}
  <span class="muted">The Markdown could not be made. Check the connection and reload.</span>
{/await}
