import type { Edit } from '../json/edit';
import { inlineJson, PYTHON_WORDS } from '../json/print';
import type { Json } from '../json/value';
import type { Span } from '../model/problem';
import type { Document } from './document';
import { endOfLine, matchAt } from './excerpt';
import { descend, memberSpan, type Outline } from './outline';

export interface TextEdit extends Span {
  text: string;
}

const TRAILING_COMMA = /\s*,/y;
const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;

/** Turns an edit of a value into edits of its text, in that text's style, leaving the rest as it is. */
class TextEditor {
  readonly #text: string;
  readonly #removed: Set<Outline>;

  constructor(
    readonly document: Document,
    edits: readonly Edit[],
  ) {
    this.#text = document.source.text;
    this.#removed = new Set(
      edits.filter(({ op }) => op === 'remove').map(({ path }) => descend(document.outline, path).node),
    );
  }

  convert(edit: Edit): TextEdit[] | undefined {
    const { outline } = this.document;
    const { node, depth } = descend(outline, edit.path);
    const step = edit.path.at(-1);
    if (depth === edit.path.length) {
      if (edit.op === 'set') return [this.#replace(node, edit.value)];
      if (edit.op === 'remove') return [this.#remove(node, descend(outline, edit.path.slice(0, -1)).node)];
      if (edit.op === 'rename' && node.key) return [{ ...node.key, text: this.#key(edit.key, node) }];
    } else if (depth === edit.path.length - 1 && edit.op === 'set' && typeof step === 'string') {
      return this.#add(node, step, edit.value);
    }
    return undefined;
  }

  #print(value: Json): string {
    const words = this.document.dialect === 'Python' ? PYTHON_WORDS : undefined;
    // One line of JSON is also valid YAML.
    return inlineJson(value, { words });
  }

  /** Spells a key as its neighbour is spelt. */
  #key(key: string, neighbour: Outline | undefined): string {
    const first = neighbour?.key ? this.#text.charAt(neighbour.key.start) : '"';
    if (!IDENTIFIER.test(key)) return JSON.stringify(key);
    return '"\''.includes(first) ? first + key + first : key;
  }

  #replace({ start, end }: Outline, value: Json): TextEdit {
    // A YAML block takes in its last line break, and may start level with its key.
    const lineBreak = /\s*$/.exec(this.#text.slice(Math.max(start, end - 200), end))?.[0] ?? '';
    const indent = this.document.dialect === 'YAML' && this.#margin(start) !== undefined ? '  ' : '';
    return { start, end: end - lineBreak.length, text: indent + this.#print(value) };
  }

  #remove(node: Outline, parent: Outline): TextEdit {
    const { start, end } = memberSpan(node);
    const after = end + (matchAt(TRAILING_COMMA, this.#text, end)?.[0].length ?? 0);
    const margin = this.#margin(start);
    const lineEnd = this.#text[after - 1] === '\n' ? after - 1 : endOfLine(this.#text, after);
    const isAlone = margin !== undefined && this.#text.slice(after, lineEnd).trim() === '';
    // The last member takes the comma before it, so that JSON stays JSON.
    const comma = after === end && this.#text[end - 1] !== '\n' ? this.#commaAfterLastKept(parent) : undefined;
    if (comma !== undefined && comma < start) return { start: comma, end, text: '' };
    return isAlone ? { start: start - margin.length, end: lineEnd + 1, text: '' } : { start, end: after, text: '' };
  }

  /** The comma before the members that are being removed from the end of `parent`. */
  #commaAfterLastKept(parent: Outline): number | undefined {
    const siblings = [...(parent.children?.values() ?? [])];
    const first = siblings[siblings.findLastIndex((sibling) => !this.#removed.has(sibling)) + 1];
    const start = first ? memberSpan(first).start : 0;
    const comma = /,\s*$/.exec(this.#text.slice(Math.max(0, start - 200), start));
    return comma ? start - comma[0].length : undefined;
  }

  /** Adds the member before the parent's last one, where no trailing comma or comment is in the way. */
  #add(parent: Outline, key: string, value: Json): TextEdit[] | undefined {
    if (!parent.children) return undefined;
    const siblings = [...parent.children.values()];
    const sibling = siblings.at(-1);
    const isKeywordArgument = sibling?.key !== undefined && /^ ?=/.test(this.#text.slice(sibling.key.end).slice(0, 2));
    const member = `${this.#key(key, sibling)}${isKeywordArgument ? '=' : ': '}${this.#print(value)}`;
    if (!sibling?.key) return [{ start: parent.end - 1, end: parent.end - 1, text: member }];
    const { start } = sibling.key;
    const isBlock = this.document.dialect === 'YAML' && this.#text[parent.start] !== '{';
    const column = start - this.#text.lastIndexOf('\n', start - 1) - 1;
    const margin = isBlock ? ' '.repeat(column) : this.#margin(start);
    const lineBreak = this.#text.includes('\r\n') ? '\r\n' : '\n';
    const gap = margin === undefined ? ' ' : lineBreak + margin;
    return [{ start, end: start, text: member + (isBlock ? '' : ',') + gap }];
  }

  /** The indentation before `offset`, if nothing else is before it on its line. */
  #margin(offset: number): string | undefined {
    const before = this.#text.slice(this.#text.lastIndexOf('\n', offset - 1) + 1, offset);
    return before.trim() === '' ? before : undefined;
  }
}

/** Gives `undefined` where the edits cannot be made in place, as inside an escaped string. */
export function toTextEdits(text: string, document: Document, edits: readonly Edit[]): TextEdit[] | undefined {
  if (document.source.text !== text) return undefined;
  const editor = new TextEditor(document, edits);
  const converted = edits.map((edit) => editor.convert(edit));
  return converted.every((list) => list !== undefined) ? converted.flat() : undefined;
}
