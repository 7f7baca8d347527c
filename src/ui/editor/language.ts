import * as monaco from 'monaco-editor/editor';
import { languageOf } from '../../core/readers/tools/language';
import { TYPE_NAMES } from '../../core/schema/keywords';
import { keysAt, type KeyHelp } from './help';

// Monaco's own JSON mode would mark comments, bare keys and Python as errors, and needs a worker of its own.

const MAX_HELP_LENGTH = 1_000_000;

const TOKENS: monaco.languages.IMonarchLanguage = {
  tokenizer: {
    root: [
      [/"""/, 'string', '@docstring'],
      [/`[^`]*`/, 'string'],
      [/(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[A-Za-z_$][\w$-]*)(?=\s*:(?!\/\/))/, 'key'],
      [/"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'/, 'string'],
      [/https?:\/\/\S*/, ''],
      [/\/\/.*|#.*|\/\*.*?\*\//, 'comment'],
      [/(?:true|false|null|True|False|None)\b|-?\d[\d.e]*/, 'number'],
      [/@[\w.]+|(?:async|await|class|const|def|export|from|function|import|let|return)(?= )/, 'keyword'],
      [/[A-Za-z_][\w-]*/, ''],
    ],
    docstring: [
      [/"""/, 'string', '@pop'],
      [/[^"]+|"/, 'string'],
    ],
  },
};

const BRACKETS: monaco.languages.CharacterPair[] = [
  ['{', '}'],
  ['[', ']'],
  ['(', ')'],
];

function keysFor(model: monaco.editor.ITextModel, position: monaco.IPosition): Map<string, KeyHelp> | undefined {
  if (model.getValueLength() > MAX_HELP_LENGTH) return undefined;
  const text = model.getValue();
  // Source code has keys of its own.
  if (languageOf(text)) return undefined;
  try {
    return keysAt(text, model.getOffsetAt(position));
  } catch {
    // Text past the nesting limit has its own message already.
    return undefined;
  }
}

function complete(model: monaco.editor.ITextModel, position: monaco.Position): monaco.languages.CompletionList {
  const { lineNumber } = position;
  const { startColumn, endColumn } = model.getWordUntilPosition(position);
  const line = model.getLineContent(lineNumber);
  const before = line.slice(0, startColumn - 1);
  const { Property, EnumMember } = monaco.languages.CompletionItemKind;
  if (/\btype["']?: *["']$/.test(before)) {
    const range = new monaco.Range(lineNumber, startColumn, lineNumber, endColumn);
    return { suggestions: TYPE_NAMES.map((label) => ({ label, insertText: label, kind: EnumMember, range })) };
  }
  const quote = /["']$/.exec(before)?.[0] ?? '';
  const range = new monaco.Range(
    lineNumber,
    startColumn,
    lineNumber,
    endColumn + Number(quote !== '' && line[endColumn - 1] === quote),
  );
  const suggestions = [...(keysFor(model, { lineNumber, column: startColumn }) ?? [])].map(
    ([label, { about, value }]) => ({
      label,
      kind: Property,
      range,
      documentation: { value: about },
      insertText: `${label.replace('$', '\\$')}${quote}: ${value},`,
      insertTextRules: monaco.languages.CompletionItemInsertTextRule.InsertAsSnippet,
    }),
  );
  return { suggestions };
}

function hover(model: monaco.editor.ITextModel, position: monaco.Position): monaco.languages.Hover | undefined {
  const word = model.getWordAtPosition(position);
  const about =
    word && keysFor(model, { lineNumber: position.lineNumber, column: word.startColumn })?.get(word.word)?.about;
  return about ? { contents: [{ value: about }] } : undefined;
}

/** `tools` and `data` are highlighted alike. Only `tools` has completion and hover help. */
export function registerLanguages(): void {
  for (const id of ['tools', 'data']) {
    monaco.languages.register({ id });
    monaco.languages.setMonarchTokensProvider(id, TOKENS);
    monaco.languages.setLanguageConfiguration(id, {
      brackets: BRACKETS,
      colorizedBracketPairs: [],
      comments: { lineComment: '//' },
      wordPattern: /[\w$]+/,
      // Monaco types over a bracket that it closed only on the same line, so after Enter it would be one too many.
      autoClosingPairs: [{ open: '"', close: '"' }],
    });
  }
  monaco.languages.registerCompletionItemProvider('tools', {
    triggerCharacters: ['"'],
    provideCompletionItems: complete,
  });
  monaco.languages.registerHoverProvider('tools', { provideHover: hover });
}
