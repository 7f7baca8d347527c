import { valueAt, type Path } from '../json/path';
import { asObject, type Json } from '../json/value';
import { JsonEnds } from './json-ends';
import type { Outline } from './outline';
import { parseJson } from './parse-json';
import { plainOutline } from './plain-outline';

const MAX_EVENT_LENGTH = 2048;
const MAX_BLANKS = 4;
const FIRST_TRY = 8;
const STRING = String.raw`("(?:[^"\\\0-\x1f]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*")`;
const COUNT = String.raw`(0|[1-9]\d{0,14})`;

/** A string or a count that changes from one event to the next. */
interface Blank {
  path: Path;
  start: number;
  end: number;
  isString: boolean;
}

/** An event with blanks. The pattern matches only valid JSON, and has one group for each blank. */
interface Template {
  pattern: RegExp;
  blanks: Blank[];
  value: Json;
}

function blanksIn(node: Outline, value: Json | undefined, previous: Json | undefined, path: Path): Blank[] {
  if (typeof value === 'string' || typeof value === 'number')
    return value === previous ? [] : [{ path, start: node.start, end: node.end, isString: typeof value === 'string' }];
  return [...(node.children ?? [])].flatMap(([step, child]) =>
    blanksIn(child, valueAt(value, [step]), valueAt(previous, [step]), [...path, step]),
  );
}

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

function templateOf(text: string, value: Json, previous: Json | undefined): Template | undefined {
  const blanks = blanksIn(plainOutline(new JsonEnds(text), 0), value, previous, []).sort((a, b) => a.start - b.start);
  if (blanks.length > MAX_BLANKS) return undefined;
  const groups = blanks.map(
    ({ start, isString }, index) =>
      escaped(text.slice(blanks[index - 1]?.end ?? 0, start)) + (isString ? STRING : COUNT),
  );
  const rest = text.slice(blanks.at(-1)?.end ?? 0);
  // Some servers put a random number of spaces between the last brackets.
  const ending = /^[ \]}]*$/.test(rest) ? rest.replaceAll(' ', '').replace(/./g, ' *\\$&') : escaped(rest);
  return { pattern: new RegExp(`^${groups.join('')}${ending} *$`), blanks, value };
}

function withLeaf(value: Json | undefined, path: Path, depth: number, leaf: Json): Json {
  const step = path[depth];
  if (step === undefined) return leaf;
  if (Array.isArray(value)) return value.with(Number(step), withLeaf(value[Number(step)], path, depth + 1, leaf));
  const copy = { ...asObject(value) };
  // The key is the copy's own, so this is safe even for `__proto__`.
  copy[step] = withLeaf(copy[step], path, depth + 1, leaf);
  return copy;
}

const unquoted = (text: string): string => (text.includes('\\') ? (JSON.parse(text) as string) : text.slice(1, -1));

function fill({ pattern, blanks, value }: Template, text: string): Json | undefined {
  const match = pattern.exec(text);
  if (!match) return undefined;
  return blanks.reduce((event, { path, isString }, index) => {
    const written = match[index + 1] ?? '';
    return withLeaf(event, path, 0, isString ? unquoted(written) : Number(written));
  }, value);
}

/**
 * Gives what `parseJson` gives, but sooner for the events of a stream. Most of those differ from the one before
 * only in their fragment, and perhaps a counter or some padding, so only those are read. Events may share other parts.
 */
export class EventParser {
  #template?: Template;
  #previous?: Json;
  #misses = 0;
  #nextTry = FIRST_TRY;

  parse(text: string): Json | undefined {
    if (text.length > MAX_EVENT_LENGTH) return parseJson(text);
    const filled = this.#template && fill(this.#template, text);
    if (filled !== undefined) return filled;
    const value = parseJson(text);
    this.#misses++;
    if (this.#misses >= this.#nextTry && value !== undefined) {
      this.#template = templateOf(text, value, this.#previous);
      // Each try waits longer, so a stream that fits no template loses next to nothing.
      this.#nextTry = this.#misses * 1.25 + FIRST_TRY;
    }
    this.#previous = value;
    return value;
  }
}
