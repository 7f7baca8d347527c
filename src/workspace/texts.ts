import type { Path } from '../core/json/path';

// Saving and sharing treat every text of the state alike, so a new field needs no code of its own there.

export const LARGE_TEXT = 100_000;

export function mapTexts<State>(state: State, change: (text: string, path: Path) => string): State {
  const visit = (value: unknown, path: Path): unknown => {
    if (typeof value === 'string') return change(value, path);
    if (Array.isArray(value)) return value.map((member, index) => visit(member, [...path, index]));
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, visit(member, [...path, key])]));
  };
  return visit(state, []) as State;
}

export function textsOf(state: unknown): string[] {
  if (typeof state === 'string') return [state];
  return typeof state === 'object' && state !== null ? Object.values(state).flatMap(textsOf) : [];
}

const lengthOf = (state: unknown): number => textsOf(state).reduce((sum, { length }) => sum + length, 0);

/** Whether it has too much text to work through in the page, or on every keystroke. */
export const isLarge = (state: unknown): boolean => lengthOf(state) > LARGE_TEXT;
