import type { Path } from '../../json/path';
import { compactJson } from '../../json/print';
import { asObject, asString, isObject, isPresent, members, type Json, type JsonObject } from '../../json/value';
import { textPart, type CallPart, type Part, type Turn } from '../../model/conversation';

const isEmpty = (value: Json): boolean =>
  value === null || value === '' || (typeof value === 'object' && Object.keys(value).length === 0);

/** Collects the places of whatever a reader has no neutral form for, so that no loss is silent. */
export class Unread {
  readonly paths: Path[] = [];

  besides(known: string, object: JsonObject, at: Path): void {
    const keys = known.split(' ');
    for (const [key, value] of members(object)) {
      if (!keys.includes(key) && !isEmpty(value)) this.paths.push([...at, key]);
    }
  }
}

/** Content is a string or a list of parts. Anything else is kept as its JSON, for a rule to object to. */
export function readContent(
  content: Json | undefined,
  at: Path,
  readPart: (part: JsonObject, at: Path) => Part,
): Part[] {
  if (!isPresent(content) || content === '') return [];
  if (!Array.isArray(content)) return [textPart(asString(content) ?? compactJson(content), at)];
  return content.map((part, index) =>
    isObject(part) && isPresent(part.type)
      ? readPart(part, [...at, index])
      : textPart(asString(part) ?? asString(asObject(part).text) ?? compactJson(part), [...at, index]),
  );
}

/** Arguments that should be a JSON string. Some servers send an object, or nothing. */
export function readArguments(value: Json | undefined, argsAt: Path): Pick<CallPart, 'argsText' | 'argsAt'> {
  return { argsText: isPresent(value) ? (asString(value) ?? compactJson(value)) : '', argsAt };
}

export function roleOf(role: Json | undefined): Turn['role'] {
  if (role === 'system' || role === 'developer') return 'system';
  return role === 'assistant' ? 'assistant' : 'user';
}

/** How many of the signs hold. */
export const evidence = (...signs: boolean[]): number => signs.filter(Boolean).length;

export const hasAny = (object: JsonObject, keys: string): boolean =>
  keys.split(' ').some((key) => isPresent(object[key]));
