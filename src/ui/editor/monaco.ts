import * as monaco from 'monaco-editor/editor';
import 'monaco-editor/editor/contrib/suggest/browser/suggestController';
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import 'monaco-editor/features/bracketMatching/register';
import 'monaco-editor/features/codicon/register';
import 'monaco-editor/features/comment/register';
import 'monaco-editor/features/find/register';
import 'monaco-editor/features/folding/register';
import 'monaco-editor/features/hover/register';
import 'monaco-editor/features/linesOperations/register';
import 'monaco-editor/features/snippet/register';
import 'monaco-editor/features/toggleTabFocusMode/register';
import 'monaco-editor/features/wordOperations/register';
import 'monaco-editor/languages/definitions/javascript/register';
import type { Problem, Span } from '../../core/model/problem';
import { registerLanguages } from './language';

export type Marker = Pick<Problem, 'severity' | 'message' | 'span'>;

export interface EditorOptions {
  label: string;
  language: 'tools' | 'data' | 'javascript';
  value: string;
  /** What the text belongs to. Undo never goes back to the text of another subject. */
  subject: string;
  onchange(value: string): void;
  /** The offset that the caret or the pointer has moved to. */
  onpoint(offset: number | undefined): void;
  oncaret(offset: number): void;
}

const SEVERITIES = {
  error: monaco.MarkerSeverity.Error,
  warning: monaco.MarkerSeverity.Warning,
  info: monaco.MarkerSeverity.Info,
};

const LONG_LINE = 160;

const OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  automaticLayout: true,
  fontFamily: "'JetBrains Mono Variable', ui-monospace, Menlo, Consolas, monospace",
  fontSize: 12,
  lineHeight: 19,
  padding: { top: 6, bottom: 6 },
  lineNumbersMinChars: 3,
  lineDecorationsWidth: 0,
  wordWrap: 'on',
  wrappingIndent: 'indent',
  minimap: { enabled: false },
  scrollBeyondLastLine: false,
  scrollbar: { verticalScrollbarSize: 8, useShadows: false, alwaysConsumeMouseWheel: false },
  overviewRulerBorder: false,
  renderLineHighlight: 'none',
  guides: { indentation: false },
  hideCursorInOverviewRuler: true,
  fixedOverflowWidgets: true,
  wordBasedSuggestions: 'off',
  unusualLineTerminators: 'off',
  stickyScroll: { enabled: false },
};

function defineTheme(
  name: string,
  base: monaco.editor.BuiltinTheme,
  [surface, muted, key, string, literal, keyword]: string[],
): void {
  const rules = Object.entries({ key, string, number: literal, comment: muted, keyword }).map(
    ([token, foreground]) => ({ token, foreground }),
  );
  const colors = {
    'editor.background': surface ?? '',
    'editorLineNumber.foreground': muted ?? '',
    'editorLineNumber.dimmedForeground': muted ?? '',
  };
  monaco.editor.defineTheme(name, { base, inherit: true, rules, colors });
}

self.MonacoEnvironment = { getWorker: () => new EditorWorker() };
registerLanguages();
defineTheme('light', 'vs', ['#ffffff', '#666e7c', '#2c3e63', '#0a6640', '#a03f00', '#2458c9']);
defineTheme('dark', 'vs-dark', ['#181b21', '#8f98a8', '#b4c6ee', '#86d6a8', '#f5ab74', '#8ab1ff']);
document.fonts.addEventListener('loadingdone', () => monaco.editor.remeasureFonts());

export const setDark = (isDark: boolean): void => monaco.editor.setTheme(isDark ? 'dark' : 'light');

interface EditedDocument {
  model: monaco.editor.ITextModel;
  subject: string;
}

/** Kept by label, so that undo survives a visit to another view. */
const documents = new Map<string, EditedDocument>();

function documentFor({ label, language, value, subject }: EditorOptions): EditedDocument {
  const edited = documents.get(label) ?? { model: monaco.editor.createModel(value, language), subject };
  // No theme here colours brackets, and working out their depths is half the cost of a long paste.
  const bracketColorizationOptions = { enabled: false, independentColorPoolPerBracketType: false };
  edited.model.updateOptions({ tabSize: 2, bracketColorizationOptions });
  edited.model.setEOL(monaco.editor.EndOfLineSequence.LF);
  documents.set(label, edited);
  return edited;
}

/** Monaco, in terms of offsets and plain text. */
export class CodeEditor {
  readonly #editor: monaco.editor.IStandaloneCodeEditor;
  readonly #document: EditedDocument;
  readonly #model: monaco.editor.ITextModel;
  readonly #lit: monaco.editor.IEditorDecorationsCollection;
  #value: string;
  #isSetting = false;

  constructor(host: HTMLElement, options: EditorOptions) {
    this.#document = documentFor(options);
    const { model } = this.#document;
    const ariaLabel = `${options.label}. Press Escape, then Tab, to leave the editor.`;
    const editor = monaco.editor.create(host, { ...OPTIONS, model, ariaLabel });
    this.#model = model;
    this.#editor = editor;
    this.#lit = editor.createDecorationsCollection();
    this.#value = model.getValue();
    this.setValue(options.value, options.subject);
    editor.onDidChangeModelContent(() => {
      if (this.#isSetting) return;
      this.#value = model.getValue();
      options.onchange(this.#value);
    });
    editor.onDidChangeCursorPosition(({ position }) => {
      if (!editor.hasTextFocus()) return;
      options.oncaret(model.getOffsetAt(position));
      options.onpoint(model.getOffsetAt(position));
    });
    editor.onMouseMove(({ target: { position, type } }) => {
      if (position && type === monaco.editor.MouseTargetType.CONTENT_TEXT) options.onpoint(model.getOffsetAt(position));
    });
    editor.onMouseLeave(() => editor.hasTextFocus() || options.onpoint(undefined));
    editor.onDidBlurEditorText(() => options.onpoint(undefined));
  }

  setValue(value: string, subject: string): void {
    this.#isSetting = true;
    if (subject !== this.#document.subject) this.#model.setValue(value);
    else if (value !== this.#value) this.#editTo(value);
    this.#isSetting = false;
    this.#document.subject = subject;
    this.#value = value;
  }

  /** Replaces only what differs, as one step that can be undone. */
  #editTo(value: string): void {
    const old = this.#value;
    const shorter = Math.min(old.length, value.length);
    let head = 0;
    let tail = 0;
    while (head < shorter && old[head] === value[head]) head++;
    while (tail < shorter - head && old.at(-1 - tail) === value.at(-1 - tail)) tail++;
    // Monaco widens a range that splits a surrogate pair, so the edit is made over whole lines.
    while (head > 0 && value[head - 1] !== '\n') head--;
    while (tail > 0 && value.at(-tail) !== '\n') tail--;
    this.#model.pushStackElement();
    this.#model.pushEditOperations(
      [],
      [{ range: this.#range({ start: head, end: old.length - tail }), text: value.slice(head, value.length - tail) }],
      () => null,
    );
    this.#model.pushStackElement();
  }

  setProblems(problems: readonly Marker[]): void {
    const markers = problems.flatMap(({ span, severity, message }) => {
      if (!span) return [];
      const range = this.#range(span);
      // A whole object underlined would hide the problems within it.
      const firstLine = range.setEndPosition(
        range.startLineNumber,
        this.#model.getLineMaxColumn(range.startLineNumber),
      );
      return [
        {
          ...(range.endLineNumber > range.startLineNumber ? firstLine : range),
          severity: SEVERITIES[severity],
          message,
        },
      ];
    });
    monaco.editor.setModelMarkers(this.#model, 'toolwire', markers);
  }

  light(span: Span | undefined): void {
    const range = span && this.#range(span);
    // One line of a log can fill the editor, so only the value is lit there.
    const isWholeLine = range && this.#model.getLineLength(range.startLineNumber) <= LONG_LINE;
    this.#lit.set(range ? [{ range, options: { isWholeLine, className: 'lit-line' } }] : []);
    if (span && !this.#editor.getDomNode()?.matches(':hover, :focus-within')) this.scrollTo(span.start);
  }

  select(span: Span, focus: boolean): void {
    const range = this.#range(span);
    this.#editor.setSelection(range);
    this.#editor.revealPositionInCenterIfOutsideViewport(range.getStartPosition());
    if (focus) this.#editor.focus();
  }

  scrollTo(offset: number): void {
    this.#editor.revealPositionNearTop(this.#model.getPositionAt(offset), monaco.editor.ScrollType.Immediate);
  }

  dispose(): void {
    this.#editor.dispose();
  }

  #range({ start, end }: Span): monaco.Range {
    return monaco.Range.fromPositions(this.#model.getPositionAt(start), this.#model.getPositionAt(end));
  }
}
