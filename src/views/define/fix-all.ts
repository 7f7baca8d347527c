import { applyTextEdits } from '../../core/text/apply-edits';
import type { TextEdit } from '../../core/text/text-edits';
import { causeOf } from '../problem-groups';
import type { DefineProblem, Definition, Unreadable } from './describe';

const MAX_PASSES = 8;

/** The edits of as many fixes as can be made together. An edit that two fixes share is made once. */
function compatibleEdits(problems: readonly DefineProblem[], length: number): TextEdit[] {
  const taken = new Map<string, TextEdit>();
  const isTouched = new Uint8Array(length + 1);
  const keyOf = ({ start, end, text }: TextEdit): string => `${start} ${end} ${text}`;
  for (const { textFix } of problems) {
    const edits = textFix?.edits.filter((edit) => !taken.has(keyOf(edit))) ?? [];
    if (edits.some(({ start, end }) => isTouched.subarray(start, end + 1).includes(1))) continue;
    for (const edit of edits) {
      taken.set(keyOf(edit), edit);
      isTouched.fill(1, edit.start, edit.end + 1);
    }
  }
  return [...taken.values()];
}

const unreadIn = ({ problems }: Definition): number => problems.filter(({ unread }) => unread).length;

/**
 * The text with the fixes made for every problem with the same cause as one of `problems`. Fixes that touch one another
 * wait for the text to be read again, and a pass that would make less of it readable is not kept.
 */
export async function fixAll(
  start: Definition,
  problems: readonly DefineProblem[],
  read: (text: string) => Promise<Definition | Unreadable | undefined>,
): Promise<string> {
  const causes = new Set(problems.map(causeOf));
  let current = start;
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const wanted = current.problems.filter((problem) => causes.has(causeOf(problem)));
    const text = applyTextEdits(current.text, compatibleEdits(wanted, current.text.length));
    if (text === current.text) break;
    const next = await read(text);
    if (!next || 'broken' in next || unreadIn(next) > unreadIn(current)) break;
    current = next;
  }
  return current.text;
}
