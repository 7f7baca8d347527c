import type { Path } from '../../json/path';
import { asObject, isPresent, type Json, type JsonObject } from '../../json/value';

// Gemini reads every key in camel case and in snake case, even mixed. The code names keys in camel case.

const snakeCases = new Map<string, string>();

export function snakeCase(key: string): string {
  const snake = snakeCases.get(key) ?? key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  snakeCases.set(key, snake);
  return snake;
}

export const camelCase = (key: string): string => key.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());

/** The key as this object spells it. */
export const keyIn = (object: JsonObject, key: string): string =>
  isPresent(object[key]) || !isPresent(object[snakeCase(key)]) ? key : snakeCase(key);

export const field = (object: JsonObject, key: string): Json | undefined =>
  object[key] ?? object[snakeCase(key)] ?? undefined;

/** A path as this object spells it. */
export function pathIn(object: JsonObject, [first, ...rest]: Path): Path {
  if (first === undefined) return [];
  const key = keyIn(object, String(first));
  return [key, ...pathIn(asObject(object[key]), rest)];
}

/** Keys joined by dots, in every mix of the two spellings. */
export const spellings = (...paths: string[]): string[] =>
  paths.flatMap((path) =>
    path
      .split('.')
      .map((key) => [...new Set([key, snakeCase(key)])])
      .reduce((starts, ends) => starts.flatMap((start) => ends.map((end) => `${start}.${end}`))),
  );
