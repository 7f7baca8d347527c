import type { Path } from '../json/path';
import { asObject, getOwn, setOwn, type Json } from '../json/value';
import { JsonEnds } from './json-ends';
import { descend, pathAtOffset } from './outline';
import { parseJson } from './parse-json';
import { plainOutline } from './plain-outline';

const MAX_EVENT_LENGTH = 2048;
const FIRST_TRY = 4;

/** An event, as the text around the one string in it that changes. */
interface Template {
  before: string;
  after: string;
  /** Only brackets follow the string, and some servers put a random number of spaces between those. */
  endsInBrackets: boolean;
  value: Json;
  path: Path;
}

const withoutSpaces = (text: string): string => text.replaceAll(' ', '');

function templateOf(text: string, value: Json, previous: string): Template | undefined {
  let offset = 0;
  while (offset < text.length && text[offset] === previous[offset]) offset++;
  const outline = plainOutline(new JsonEnds(text), 0);
  const path = pathAtOffset(outline, offset);
  const { start, end } = descend(outline, path).node;
  if (text[start] !== '"') return undefined;
  const after = text.slice(end);
  const endsInBrackets = /^[ \]}]*$/.test(after);
  return {
    before: text.slice(0, start),
    after: endsInBrackets ? withoutSpaces(after) : after,
    endsInBrackets,
    value,
    path,
  };
}

function withString(value: Json | undefined, path: Path, depth: number, text: Json): Json {
  const step = path[depth];
  if (step === undefined) return text;
  if (Array.isArray(value)) return value.with(Number(step), withString(value[Number(step)], path, depth + 1, text));
  const copy = { ...asObject(value) };
  setOwn(copy, String(step), withString(getOwn(copy, String(step)), path, depth + 1, text));
  return copy;
}

function fill({ before, after, endsInBrackets, value, path }: Template, text: string): Json | undefined {
  if (text.slice(0, before.length) !== before) return undefined;
  const isPadded = endsInBrackets && text[text.length - after.length - 1] !== '"';
  const end = isPadded ? text.lastIndexOf('"') + 1 : text.length - after.length;
  if ((isPadded ? withoutSpaces(text.slice(end)) : text.slice(end)) !== after) return undefined;
  const fragment = parseJson(text.slice(before.length, end));
  return typeof fragment === 'string' ? withString(value, path, 0, fragment) : undefined;
}

/**
 * Gives what `parseJson` gives, but sooner for the events of a stream. Most of those differ from the one before
 * only in their fragment, so only that is parsed. Events may share their other parts.
 */
export class EventParser {
  #template?: Template;
  #previous = '';
  #misses = 0;

  parse(text: string): Json | undefined {
    if (text.length > MAX_EVENT_LENGTH) return parseJson(text);
    const filled = this.#template && fill(this.#template, text);
    this.#misses = filled === undefined ? this.#misses + 1 : 0;
    if (filled !== undefined) return filled;
    const value = parseJson(text);
    // Each try waits twice as long, so a stream that fits no template loses next to nothing.
    const isTimeToTry = this.#misses >= FIRST_TRY && Number.isInteger(Math.log2(this.#misses));
    this.#template = isTimeToTry && value !== undefined ? templateOf(text, value, this.#previous) : undefined;
    this.#previous = text;
    return value;
  }
}
