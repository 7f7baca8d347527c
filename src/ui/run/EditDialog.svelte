<script lang="ts">
  import { untrack } from 'svelte';
  import { compactJson, readLiteral, type Problem } from '../../core';
  import Editor from '../editor/Editor.svelte';
  import Dialog from '../parts/Dialog.svelte';
  import Prose from '../parts/Prose.svelte';

  interface Props {
    title: string;
    text: string;
    /** A reply may be anything that a server could send, broken or not. */
    mustBeJson: boolean;
    onsave: (text: string) => void;
    onclose: () => void;
  }

  const { title, text, mustBeJson, onsave, onclose }: Props = $props();
  let draft = $state(untrack(() => text));

  /** Deleting the last entry of a list leaves a comma behind, which the tolerant reader forgives. */
  function read(source: string): { json?: string; problem?: Problem } {
    const fault = (message: string, start: number): { problem: Problem } => ({
      problem: { id: 'syntax', severity: 'error', message, span: { start, end: start + 1 } },
    });
    try {
      const {
        value,
        flaws: [flaw],
        end,
      } = readLiteral(source, 0);
      if (flaw) return fault(flaw.message, flaw.span.start);
      return source.slice(end).trim()
        ? fault('There is text after the end of the JSON.', end)
        : { json: compactJson(value) };
    } catch (error) {
      return fault((error as Error).message, 0);
    }
  }

  const { json, problem } = $derived(read(draft));
  const blocking = $derived(mustBeJson ? problem : undefined);
</script>

<Dialog {title} wide guarded={draft !== text} {onclose}>
  <div class="card">
    <Editor
      label={title}
      language="data"
      value={draft}
      problems={blocking ? [blocking] : []}
      onchange={(value) => (draft = value)}
    />
  </div>
  <div class="toolbar">
    <p class="grow" role="status">
      <Prose
        text={blocking?.message ?? 'The steps after this one are dropped, and the lane carries on from your edit.'}
      />
    </p>
    <button class="button" onclick={onclose}>Cancel</button>
    <button class="button primary" disabled={blocking !== undefined} onclick={() => onsave(json ?? draft)}>
      Apply
    </button>
  </div>
</Dialog>

<style>
  @media (width >= 860px) {
    .card {
      height: 62dvh;
    }
  }
</style>
