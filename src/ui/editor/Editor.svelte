<!-- @component A plain field that takes input at once, and hands its text and caret to Monaco when that has loaded. -->
<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import type { Span } from '../../core/model/problem';
  import { store } from '../../workspace/store.svelte';
  import { openFile, withLineFeeds } from '../parts/files';
  import Lazy from '../shell/Lazy.svelte';
  import { theme } from '../shell/theme.svelte';
  import { loadMonaco } from './load';
  import type { CodeEditor, EditorOptions, Marker } from './monaco';

  interface Props extends Pick<EditorOptions, 'label' | 'language' | 'value' | 'onchange'> {
    /** Changes when the editor is given another text, such as another step's, so that undo starts afresh. */
    subject?: string | number;
    placeholder?: string;
    problems?: readonly Marker[];
    lit?: Span;
    onpoint?: EditorOptions['onpoint'];
    /** Takes the offset that the caret has moved to. */
    oncaret?: (offset: number) => void;
    /** Takes a dropped file's text. */
    onfile?: (text: string) => void;
  }

  const {
    label,
    language,
    value,
    subject = '',
    placeholder,
    problems = [],
    lit,
    onchange,
    onpoint,
    oncaret,
    onfile,
  }: Props = $props();

  /** An editor takes seconds to lay out more than this, so only an excerpt is shown. */
  const MAX_EDITABLE = 400_000;

  let root: HTMLElement;
  let host: HTMLElement;
  let field = $state<HTMLTextAreaElement>();
  let editor = $state.raw<CodeEditor>();
  let setDark = $state.raw<(isDark: boolean) => void>();
  let excerptAt = $state(0);
  /** Tab indents only once the user works in the editor. Until then, and after Escape, it moves the focus. */
  let isTabTaken = $state(false);
  const fullSubject = $derived(`${store.generation} ${subject}`);
  const isHuge = $derived(value.length > MAX_EDITABLE);
  const editable = $derived(isHuge ? '' : value);

  onMount(() => {
    let isMounted = true;
    void loadMonaco().then((monaco) => {
      if (!monaco || !isMounted) return;
      const caret = field && { start: field.selectionStart, end: field.selectionEnd };
      const hasFocus = document.activeElement === field;
      setDark = monaco.setDark;
      setDark(theme.isDark);
      editor = new monaco.CodeEditor(host, {
        label,
        language,
        value: editable,
        subject: fullSubject,
        onchange: (text) => onchange(text),
        // The editor loses the focus while Svelte removes it, when only untracked code may change state.
        onpoint: (offset) => untrack(() => onpoint?.(offset)),
        oncaret: (offset) => oncaret?.(offset),
      });
      if (caret && hasFocus) editor.select(caret, true);
    });
    return () => {
      isMounted = false;
      editor?.dispose();
    };
  });

  $effect(() => setDark?.(theme.isDark));
  $effect(() => editor?.setValue(editable, fullSubject));
  $effect(() => editor?.setProblems(isHuge ? [] : problems));
  $effect(() => editor?.light(isHuge ? undefined : lit));

  /** Scrolls to `span`, and leaves the focus where it is. */
  export function show({ start }: Span): void {
    excerptAt = start;
    if (!isHuge) editor?.scrollTo(start);
  }

  export function reveal({ start }: Span): void {
    excerptAt = start;
    root.scrollIntoView({ block: 'nearest' });
    if (isHuge) return;
    editor?.select({ start, end: start }, true);
    field?.focus();
    field?.setSelectionRange(start, start);
  }

  function routeKey(event: KeyboardEvent): void {
    if (event.key === 'Escape') {
      // Otherwise this would also close a dialog around the editor.
      if (isTabTaken) event.preventDefault();
      isTabTaken = false;
    } else if (event.key === 'Tab') {
      if (!isTabTaken) event.stopPropagation();
    } else if (event.key !== 'Shift') {
      isTabTaken = true;
    }
  }

  function interceptHugePaste(event: ClipboardEvent): void {
    const text = event.clipboardData?.getData('text/plain') ?? '';
    if (text.length <= MAX_EDITABLE) return;
    event.preventDefault();
    event.stopPropagation();
    excerptAt = 0;
    (onfile ?? onchange)(withLineFeeds(text));
  }

  function drop(event: DragEvent): void {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    event.stopPropagation();
    void openFile(file, onfile ?? onchange);
  }
</script>

<div
  bind:this={root}
  class="editor"
  role="presentation"
  onpastecapture={interceptHugePaste}
  ondropcapture={drop}
  ondragover={(event) => event.preventDefault()}
>
  <div
    bind:this={host}
    class="fill"
    role="presentation"
    style:visibility={isHuge ? 'hidden' : undefined}
    onkeydowncapture={routeKey}
    onclickcapture={() => (isTabTaken = true)}
    onfocusout={() => untrack(() => (isTabTaken = false))}
  ></div>
  {#if isHuge}
    <Lazy load={() => import('./Excerpt.svelte')} props={{ text: value, at: excerptAt, onclear: () => onchange('') }} />
  {:else if !editor}
    <textarea
      bind:this={field}
      class="fill mono"
      aria-label={label}
      spellcheck="false"
      autocapitalize="off"
      {value}
      oninput={(event) => onchange(event.currentTarget.value)}
      onselectionchange={(event) => onpoint?.(event.currentTarget.selectionStart)}></textarea>
  {/if}
  {#if placeholder && value === ''}<p class="placeholder muted">{placeholder}</p>{/if}
  {#if isTabTaken}<span class="exit muted">Esc, then Tab, leaves the editor</span>{/if}
</div>

<style>
  .editor {
    position: relative;
    flex: 1;
    min-height: 160px;
  }

  .editor:focus-within::after {
    position: absolute;
    inset: 0;
    border-radius: 0 0 7px 7px;
    box-shadow: inset 0 0 0 1px var(--accent);
    content: '';
    pointer-events: none;
  }

  .fill {
    position: absolute;
    inset: 0;
    width: 100%;
  }

  textarea {
    height: 100%;
    padding: 6px 8px 6px 38px;
    border: 0;
    outline: 0;
    background: var(--surface);
    font: 12px/19px var(--mono);
    resize: none;
  }

  .placeholder {
    position: absolute;
    inset: 6px 12px auto 42px;
    line-height: 19px;
    pointer-events: none;
  }

  .exit {
    position: absolute;
    right: 12px;
    bottom: 6px;
    padding: 0 6px;
    border-radius: 4px;
    background: var(--surface);
    font-size: 11px;
    pointer-events: none;
  }

  @media (hover: none) {
    .exit {
      display: none;
    }
  }

  .editor :global(.lit-line) {
    background: var(--lit);
  }

  @media (width < 860px) {
    .editor {
      flex: none;
      height: 36dvh;
    }
  }
</style>
