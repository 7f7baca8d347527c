import { PathSet, valueAt } from '../json/path';
import type { Json } from '../json/value';
import { allParts, type Conversation, type Part } from '../model/conversation';
import { type Fix, type PlacedProblem } from '../model/problem';

// The two ways in which a fix can make a request worse.

interface Checked {
  body: Json;
  remaining: readonly PlacedProblem[];
}

const EDITED = Symbol('edited');

/**
 * The problems that are new, or more serious, after these fixes. Paths move, so a problem is known by its rule and by
 * the value that it is about, which stays the same object unless it is edited. A problem that was fixed excuses no other.
 */
export function addedProblems(before: Checked, after: Checked, fixes: readonly Fix[]): PlacedProblem[] {
  const made = new Set(fixes.map(({ edits }) => edits));
  const edited = new PathSet(fixes.flatMap(({ edits }) => edits.map(({ path }) => path)));
  const old = new Map<Json | undefined | typeof EDITED, Map<string, number>>();
  for (const { id, severity, path } of before.remaining.filter(({ fix }) => !fix || !made.has(fix.edits))) {
    const subject = edited.overlaps(path) ? EDITED : valueAt(before.body, path);
    const counts = old.get(subject) ?? new Map<string, number>();
    const kind = `${severity} ${id}`;
    old.set(subject, counts.set(kind, (counts.get(kind) ?? 0) + 1));
  }
  const take = (counts: Map<string, number> | undefined, kind: string): boolean => {
    const left = counts?.get(kind) ?? 0;
    if (left > 0) counts?.set(kind, left - 1);
    return left > 0;
  };
  return after.remaining.filter((problem) => {
    const kinds = [problem.severity, 'error'].map((severity) => `${severity} ${problem.id}`);
    const subjects = [old.get(valueAt(after.body, problem.path)), old.get(EDITED)];
    return !subjects.some((counts) => kinds.some((kind) => take(counts, kind)));
  });
}

/** A result that is a list of plain values is read as one text for each. Its fix joins them, which loses nothing. */
const isPlainValue = ({ native, at }: Part): boolean => !native && typeof at.at(-1) === 'number';

function contentOf(part: Part): string[] {
  if (part.type === 'result') return part.content.filter((inner) => !isPlainValue(inner)).flatMap(contentOf);
  if (part.type === 'file') return [part.data ?? part.url ?? part.fileId ?? part.plainText ?? ''];
  return part.type === 'text' || part.type === 'refusal' ? [part.text] : [];
}

/** Whether a text, a file or a part of a result is gone. One copy of each is enough. */
export function losesContent(before: Conversation, after: Conversation): boolean {
  const kept = new Set(allParts(after.turns).flatMap(contentOf));
  return allParts(before.turns)
    .flatMap(contentOf)
    .some((content) => content.trim() !== '' && !kept.has(content));
}
