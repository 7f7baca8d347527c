import { worstFirst, type Change, type Problem } from '../core/model/problem';

export type Group<Member> = [first: Member, ...others: Member[]];

/** Members with the same key, in the order in which each key first appears. */
export function groupBy<Member>(members: readonly Member[], keyOf: (member: Member) => string): Group<Member>[] {
  const groups = new Map<string, Group<Member>>();
  for (const member of members) {
    const key = keyOf(member);
    const group = groups.get(key);
    if (group) group.push(member);
    else groups.set(key, [member]);
  }
  return [...groups.values()];
}

/** Problems have the same cause when the same rule or check found them, and they are equally bad. */
export const causeOf = ({ severity, id }: Problem): string => `${severity} ${id}`;

/** One group for each cause, worst first. */
export const groupProblems = <Found extends Problem>(problems: readonly Found[]): Group<Found>[] =>
  groupBy(worstFirst(problems), causeOf);

/** One group for each cause, with what was lost first. */
export const groupChanges = (changes: readonly Change[]): Group<Change>[] =>
  groupBy(changes, ({ kind, cause, message }) => `${kind} ${cause ?? message}`).sort(
    ([a], [b]) => Number(b.kind === 'lost') - Number(a.kind === 'lost'),
  );
