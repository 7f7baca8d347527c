import { valueAt, type Path } from '../json/path';
import type { JsonObject } from '../json/value';
import type { Span } from '../model/problem';
import { Document } from '../text/document';
import { parseJson } from '../text/parse-json';

/** An object, and where in the paste it was found. */
export interface Found {
  document: Document;
  path: Path;
  value: JsonObject;
}

/** Reading a long string again for each path into it would take quadratic time. */
const opened = new WeakMap<Document, Map<string, Document>>();

function documentIn(document: Document, path: Path, text: string): Document {
  const known = opened.get(document) ?? new Map<string, Document>();
  const key = path.join();
  const inner = known.get(key) ?? new Document(document.open(path, text), parseJson(text) ?? null, 0, text.length);
  opened.set(document, known.set(key, inner));
  return inner;
}

/** Where `path` stands in the paste, even if it leads on into the JSON inside a string. */
export function locateThroughStrings(document: Document, path: Path): Span {
  let value = valueAt(document.value, []);
  for (const [depth, step] of path.entries()) {
    if (typeof value === 'string')
      return locateThroughStrings(documentIn(document, path.slice(0, depth), value), path.slice(depth));
    value = valueAt(value, [step]);
  }
  return document.locate(path);
}
