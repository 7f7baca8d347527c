import type { Examined } from '../../core/decode/items';
import { valueAt, type Path } from '../../core/json/path';
import { asObject, type Json } from '../../core/json/value';

/** The path, in an item's body, of the value that stands at `offset` in the paste. */
export function pathAtPasteOffset({ items, locators }: Examined, index: number, offset: number): Path | undefined {
  const item = items[index];
  const locate = locators[index];
  if (!item || !locate || item.kind === 'error' || item.kind === 'history' || (item.kind === 'reply' && item.stream))
    return undefined;
  const root: Json = item.kind === 'tools' ? item.value : item.body;
  const holds = (path: Path): boolean => {
    const { start, end } = locate(path);
    return start <= offset && offset <= end;
  };
  let path: Path = [];
  while (holds(path)) {
    const value = valueAt(root, path);
    const steps: Path = Array.isArray(value) ? [...value.keys()] : Object.keys(asObject(value));
    const step = steps.find((candidate) => holds([...path, candidate]));
    if (step === undefined) return path;
    path = [...path, step];
  }
  return undefined;
}
