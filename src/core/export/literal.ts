import type { LoopSource, SdkLanguage } from '../formats/loop-source';
import type { Path } from '../json/path';
import { compactJson, PYTHON_WORDS } from '../json/print';
import { isObject, members, type Json } from '../json/value';

// The user's text reaches code only through this file, as a string literal, and never as a name or a comment.
// The one exception is the user's own handlers, which are code already.

const INLINE_WIDTH = 80;

interface Spelling {
  indent: string;
  /** Inside the braces of an object that fits on one line. */
  padding: string;
  key(key: string): string;
  word(value: boolean | null): string;
  bytes(base64: string): string;
}

export const quoted = (text: string): string => JSON.stringify(text);

const SPELLINGS: Record<SdkLanguage, Spelling> = {
  typescript: {
    indent: '  ',
    padding: ' ',
    key(key) {
      // As a plain key, it would set the object's prototype.
      if (key === '__proto__') return '["__proto__"]';
      return /^[A-Za-z_$][\w$]*$/.test(key) ? key : quoted(key);
    },
    word: String,
    bytes: (base64) => `Buffer.from(${quoted(base64)}, 'base64')`,
  },
  python: {
    indent: '    ',
    padding: '',
    key: quoted,
    word: (value) => PYTHON_WORDS[`${value}`],
    // This function reads both alphabets, and ignores padding that it does not need.
    bytes: (base64) => `base64.urlsafe_b64decode(${quoted(base64.length % 4 === 0 ? base64 : `${base64}==`)})`,
  },
};

/** Indents every line but the first and the empty ones. */
export const hanging = (text: string, margin: string): string => text.replace(/\n(?=[^\n])/g, `\n${margin}`);

export interface Literals {
  print: (value: Json, at?: Path) => string;
  /** Whether anything printed so far holds bytes. */
  hasBytes: boolean;
}

/** Prints values as literals of one language. */
export function literalsIn(language: SdkLanguage, { takesBytes }: Pick<LoopSource, 'takesBytes'> = {}): Literals {
  const { indent, padding, ...spell } = SPELLINGS[language];

  function enclosed(open: string, items: string[], close: string, inside: string): string {
    if (items.length === 0) return open + close;
    const line = items.join(', ');
    if (line.length <= INLINE_WIDTH && !line.includes('\n')) return `${open}${inside}${line}${inside}${close}`;
    return `${open}${hanging(items.map((item) => `\n${item},`).join(''), indent)}\n${close}`;
  }

  function print(value: Json, at: Path = []): string {
    if (Array.isArray(value)) {
      const items = value.map((item, index) => print(item, [...at, index]));
      return enclosed('[', items, ']', '');
    }
    if (isObject(value)) {
      const fields = members(value).map(([key, member]) => `${spell.key(key)}: ${print(member, [...at, key])}`);
      return enclosed('{', fields, '}', padding);
    }
    if (value === null || typeof value === 'boolean') return spell.word(value);
    if (typeof value !== 'string' || !takesBytes?.(at)) return compactJson(value);
    literals.hasBytes = true;
    return spell.bytes(value);
  }

  const literals = { print, hasBytes: false };
  return literals;
}
