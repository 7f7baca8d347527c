import { compactJson } from '../json/print';
import { allParts, partsOfType, type Part, type Turn } from '../model/conversation';
import { partsText } from '../model/turn-text';
import { parseJson } from '../text/parse-json';
import { code } from '../words';
import { kindOfDifference, type FoundDifference } from './comparison';

/** Parts the system prompt, which is the system turns at the start, from the rest. */
export function splitPrompt<Each extends Turn>(turns: readonly Each[]): { prompt: Each[]; rest: Each[] } {
  const start = turns.findIndex(({ role }) => role !== 'system');
  return start < 0 ? { prompt: [...turns], rest: [] } : { prompt: turns.slice(0, start), rest: turns.slice(start) };
}

export function comparePrompts(before: readonly Turn[], after: readonly Turn[]): FoundDifference[] {
  const texts: [string, string] = [partsText(allParts(before)), partsText(allParts(after))];
  if (texts[0] === texts[1]) return [];
  const kind = kindOfDifference(before[0], after[0]);
  const message = kind === 'changed' ? 'The system prompt changed.' : `The system prompt was ${kind}.`;
  return [
    { area: 'system', kind, subject: 'System prompt', message, texts, before: before[0]?.at, after: after[0]?.at },
  ];
}

const isSameTurn = (a: Turn, b?: Turn): boolean =>
  a === b || (a.role === b?.role && partsText(a.parts) === partsText(b.parts));

function nameOf({ role, parts }: Turn): string {
  const [result] = partsOfType(parts, 'result');
  const [call] = partsOfType(parts, 'call');
  if (result) return `The turn with the result for ${code(result.callId || (result.name ?? ''))}`;
  if (call) return `The turn that calls ${code(call.name)}`;
  return { system: 'A system turn', user: "A user's turn", assistant: "A model's turn" }[role];
}

interface TurnsCompared {
  shared: number;
  difference?: FoundDifference;
}

/** How many turns two histories begin with in common, and what became of the first one that is not kept. */
export function compareTurns(before: readonly Turn[], after: readonly Turn[]): TurnsCompared {
  const shared = before.findIndex((turn, index) => !isSameTurn(turn, after[index]));
  const old = before[shared];
  if (!old) return { shared: before.length };
  const fresh = after[shared];
  const isAmong = (turns: readonly Turn[], turn: Turn): boolean =>
    turns.slice(shared).some((other) => isSameTurn(turn, other));
  const common = { area: 'turns', subject: 'First turn that differs', before: old.at, after: fresh?.at } as const;
  const differing = (kind: FoundDifference['kind'], message: string, texts: [string, string]): TurnsCompared => ({
    shared,
    difference: { ...common, kind, message, texts },
  });
  const oldText = partsText(old.parts);
  if (!fresh || isAmong(before, fresh)) return differing('removed', `${nameOf(old)} was removed.`, [oldText, '']);
  const freshText = partsText(fresh.parts);
  return isAmong(after, old)
    ? differing('added', `${nameOf(fresh)} was put in among the earlier turns.`, ['', freshText])
    : differing('changed', `${nameOf(old)} changed.`, [oldText, freshText]);
}

function withPlainArguments(part: Part): Part {
  const args = part.type === 'call' ? parseJson(part.argsText) : undefined;
  return part.type === 'call' && args !== undefined ? { ...part, argsText: compactJson(args) } : part;
}

/** Formats group results and space arguments differently, and neither is a difference in meaning. */
export const acrossFormats = (turns: readonly Turn[]): Turn[] =>
  turns.flatMap((turn) =>
    turn.parts.some(({ type }) => type === 'result')
      ? turn.parts.map((part) => ({ role: turn.role, parts: [part], at: part.at }))
      : [{ ...turn, parts: turn.parts.map(withPlainArguments) }],
  );
