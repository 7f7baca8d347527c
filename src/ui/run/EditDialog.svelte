<script lang="ts">
  import { compactJson } from '../../core/json/print';
  import type { Problem } from '../../core/model/problem';
  import { readLiteral } from '../../core/text/literal';
  import Editor from '../editor/Editor.svelte';
  import Dialog from '../parts/Dialog.svelte';
  import Prose from '../parts/Prose.svelte';
  import type { Shape } from './steps';

  interface Props {
    title: string;
    text: string;
    /** Absent until something is typed. */
    draft?: string;
    shape?: Shape;
    onsave: (text: string) => void;
    onclose: () => void;
  }

  let { title, text, draft = $bindable(), shape, onsave, onclose }: Props = $props();

  const typed = $derived(draft ?? text);

  /** Deleting the last entry of a list leaves a comma behind, which the tolerant reader forgives. */
  function read(source: string): { json?: string; problem?: Problem } {
    const fault = (message: string, start: number): { problem: Problem } => ({
      problem: { id: 'syntax', severity: 'error', message, span: { start, end: start + 1 } },
    });
    try {
      const {
        value,
        textProblems: [textProblem],
        end,
      } = readLiteral(source, 0);
      if (textProblem) return fault(textProblem.message, textProblem.span.start);
      if (source.slice(end).trim()) return fault('There is text after the end of the JSON.', end);
      return shape?.fits?.(value) === false ? fault(shape.expected ?? '', 0) : { json: compactJson(value) };
    } catch (error) {
      return fault((error as Error).message, 0);
    }
  }

  const { json, problem } = $derived(read(typed));
  // A reply may be anything that a server could send, broken or not.
  const blocking = $derived(shape?.fits ? problem : undefined);
</script>

<Dialog {title} wide guarded={typed !== text} {onclose}>
  <div class="card">
    <Editor
      label={title}
      language="data"
      value={typed}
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
    <button class="button primary" disabled={blocking !== undefined} onclick={() => onsave(json ?? typed)}>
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
