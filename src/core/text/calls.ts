import { compactJson } from '../json/print';
import type { Json } from '../json/value';
import { code } from '../words';

/** What a call with only positional arguments stands for. */
export type CallMeaning = { is: 'argument' } | { is: 'value'; value: Json } | { is: 'code'; message: string };

const SERIALISER = /^(?:JSON\.stringify|json\.dumps)$/;
const SCHEMA_BUILDER = /^(?:z|v|Type)\.|schema$/i;
/** Classes, and the helpers that only give a literal a type. */
const WRAPPER = /(?:^|\.)(?:[A-Z]\w*|dict|list|tuple|freeze|tool|jsonSchema)$/;

/** A message class takes its content first, with or without the keyword. */
export const startsWithContent = (name: string): boolean => /^[A-Z]\w*Message$/.test(name);

/** `source` is the whole call as written. */
export function meaningOfCall(name: string, first: Json | undefined, source: string): CallMeaning {
  if (name.startsWith('datetime')) return { is: 'value', value: source };
  if (first !== undefined && SERIALISER.test(name)) return { is: 'value', value: compactJson(first) };
  if (name !== 'jsonSchema' && SCHEMA_BUILDER.test(name)) {
    return { is: 'code', message: `${code(name)} builds a schema when it runs. Print it as JSON Schema and use that.` };
  }
  if (!WRAPPER.test(name))
    return {
      is: 'code',
      message: `${code(`${name}()`)} would have to be run, and no code is run here. Write the value itself.`,
    };
  return first !== undefined ? { is: 'argument' } : { is: 'value', value: {} };
}
