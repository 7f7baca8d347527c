import type { Part, Turn } from '../../model/conversation';
import { pairCalls } from '../../model/pairing';
import { code, fingerprint } from '../../words';
import type { Trace } from './trace';

/** An id that every format takes: letters, digits, `_` and `-`, at most 40 of them. */
export const portableId = (id: string, salt = 0): string =>
  `${id.replace(/[^\w-]/g, '_').slice(0, 32) || 'call'}_${fingerprint(`${id}/${salt}`)}`;

/** The same turns, with every call's id unique and legal, and its results following suit. */
export function withLegalIds(trace: Trace, turns: readonly Turn[], isLegal: (id: string) => boolean): Turn[] {
  const replaced = new Map<Part, Part>();
  const taken = new Set<string>();
  pairCalls(turns).pairs.forEach(({ call, results }, index) => {
    const id = call.id !== '' && isLegal(call.id) && !taken.has(call.id) ? call.id : portableId(call.id, index);
    taken.add(id);
    if (id === call.id) return;
    const style = call.style === 'legacy' ? 'function' : call.style;
    replaced.set(call, { ...call, id, style });
    for (const result of results) replaced.set(result, { ...result, callId: id, style });
    trace.changed(
      call.at,
      call.id === ''
        ? `A call needs an id here, so it was given ${code(id)}.`
        : `The id ${code(call.id)} is repeated or not allowed here, so it became ${code(id)}.`,
    );
  });
  return turns.map((turn) => ({ ...turn, parts: turn.parts.map((part) => replaced.get(part) ?? part) }));
}

/** The same turns, with each result straight after the turn that made its call. */
export function withResultsInPlace(trace: Trace, turns: readonly Turn[]): Turn[] {
  const resultsOf = new Map(pairCalls(turns).pairs.map(({ call, results }): [Part, Part[]] => [call, results]));
  const paired = new Set([...resultsOf.values()].flat());
  let due = new Set<Part>();
  return turns.flatMap((turn): Turn[] => {
    const parts = turn.parts.filter((part) => !paired.has(part));
    for (const part of turn.parts) due.delete(part);
    if (parts.length === 0 && turn.parts.length > 0) return [];
    for (const { at } of due) trace.changed(at, 'This result moved up to follow its call directly.');
    due = new Set(parts.flatMap((part) => resultsOf.get(part) ?? []));
    return [{ ...turn, parts }, ...(due.size > 0 ? [{ role: 'user' as const, parts: [...due], at: [] }] : [])];
  });
}
