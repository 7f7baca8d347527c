import type { Item } from '../../core/decode/items';
import { bracketPath, valueAt, type Path } from '../../core/json/path';
import { printJson } from '../../core/json/print';
import type { Span } from '../../core/model/problem';
import { grouped } from '../../core/words';
import type { Paste } from './paste';

/** A place in a paste: a value of an item, or else a range of the text. */
export interface Place {
  item?: number;
  path?: Path;
  span?: Span;
}

/** The part around one place of a paste that is too long for the editor. */
export type SourcePart = { where: string } & (
  { json: string; path: Path } | { before: string; marked: string; after: string }
);

const MAX_JSON_LENGTH = 100_000;
const BEFORE = 300;
const MARKED = 1500;
const AFTER = 1500;

export const spanOf = ({ examined }: Paste, { item = -1, path = [], span }: Place): Span | undefined =>
  span ?? examined.locators[item]?.(path);

/** A log holds its bodies on one line, or inside a string, so the entry and its neighbours are laid out afresh. */
function entriesAround(item: Item | undefined, path: Path): { json: string; path: Path } | undefined {
  if (item?.kind !== 'request' && item?.kind !== 'reply') return undefined;
  const depth = path.findIndex((step) => typeof step === 'number');
  const list = valueAt(item.body, path.slice(0, depth));
  if (depth < 0 || !Array.isArray(list)) return undefined;
  const index = Number(path[depth]);
  const first = Math.max(0, index - 1);
  const json = printJson(list.slice(first, index + 2));
  return json.length > MAX_JSON_LENGTH ? undefined : { json, path: [index - first, ...path.slice(depth + 1)] };
}

export function sourceAround(paste: Paste, place: Place): SourcePart {
  const { item = -1, path = [] } = place;
  const { start, end } = spanOf(paste, place) ?? { start: 0, end: 0 };
  const where = [`Line ${grouped(paste.lineOf(start))}`, bracketPath(path)].filter(Boolean).join(' · ');
  const entries = entriesAround(paste.examined.items[item], path);
  if (entries) return { where, ...entries };
  const markEnd = Math.min(end, start + MARKED);
  return {
    where,
    before: paste.text.slice(Math.max(0, start - BEFORE), start),
    marked: paste.text.slice(start, markEnd),
    after: paste.text.slice(markEnd, markEnd + AFTER),
  };
}
