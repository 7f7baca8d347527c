import type { Edit } from '../../json/edit';
import { valueAt, type Path } from '../../json/path';
import { asArray, asObject, members, type Json, type JsonObject } from '../../json/value';
import { textPart, type Part, type ResultPart } from '../../model/conversation';
import type { Fix } from '../../model/problem';
import { partsText } from '../../model/turn-text';

// Fixes for a conversation's history. None of them drops what a person or a tool wrote.

/** Removes a part. A message that holds nothing else goes with it, because an empty one is refused. */
export function removal(body: JsonObject, at: Path): Edit {
  const message = at.slice(0, 2);
  const isOnlyPart = at.length > 2 && asArray(valueAt(body, at.slice(0, -1))).length === 1;
  const hasSettings = members(asObject(valueAt(body, message))).length > 2;
  return { op: 'remove', path: isOnlyPart && !hasSettings ? message : at };
}

/** The edits that put several entries of a list in the place of one. */
export const replacement = (path: Path, values: readonly Json[]): Edit[] => [
  { op: 'remove', path },
  ...values.map((value): Edit => ({ op: 'insert', path, value })),
];

/** For a result that has no call. `write` gives what a user would send in its place. */
export function resultAsTextFix({ at, callId, content }: ResultPart, write: (parts: Part[]) => Json[]): Fix {
  const heading = textPart(`The result of an earlier tool call${callId && ` (${callId})`}:`);
  return { label: 'Keep the result as text', edits: replacement(at, write([heading, ...content])), certain: false };
}

/** For several results of one call. Nothing tells which is the real one, so all that differ are kept. */
export function joinResultsFix(
  body: JsonObject,
  first: ResultPart,
  others: readonly ResultPart[],
  write: (result: ResultPart) => Json | undefined,
): Fix {
  const distinct = [...new Map([first, ...others].map((result) => [partsText([result]), result])).values()];
  const removals = others.map(({ at }) => removal(body, at));
  if (distinct.length === 1) return { label: 'Remove the copy', edits: removals, certain: true };
  const content = distinct.flatMap((result) => result.content);
  const value = write({ ...first, content, isError: distinct.every(({ isError }) => isError) }) ?? null;
  return { label: 'Join the results', edits: [{ op: 'set', path: first.at, value }, ...removals], certain: false };
}
