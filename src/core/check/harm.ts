import { allParts, type Conversation, type Part } from '../model/conversation';
import { isError, type Problem } from '../model/problem';

// The two ways in which a fix can make a request worse.

function countByRule(problems: readonly Problem[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { id } of problems) counts.set(id, (counts.get(id) ?? 0) + 1);
  return counts;
}

function grown(before: readonly Problem[], after: readonly Problem[]): string[] {
  const had = countByRule(before);
  return [...countByRule(after)].flatMap(([id, amount]) => (amount > (had.get(id) ?? 0) ? id : []));
}

/** The rules that are broken more often, or more seriously, than before. Paths move, so only counts can be compared. */
export const worsenedRules = (before: readonly Problem[], after: readonly Problem[]): Set<string> =>
  new Set([...grown(before, after), ...grown(before.filter(isError), after.filter(isError))]);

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
