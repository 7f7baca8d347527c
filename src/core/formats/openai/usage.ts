import { asNumber, asObject, isObject, type Json, type JsonObject } from '../../json/value';
import type { Usage } from '../../model/reply';

export function readUsage(usage: Json | undefined, input: string, output: string): Usage | undefined {
  if (!isObject(usage)) return undefined;
  return {
    input: asNumber(usage[input]) ?? 0,
    output: asNumber(usage[output]) ?? 0,
    cached: asNumber(asObject(usage[`${input}_details`]).cached_tokens),
    reasoning: asNumber(asObject(usage[`${output}_details`]).reasoning_tokens),
  };
}

export const writeUsage = (usage: Usage | undefined, input: string, output: string): JsonObject | undefined =>
  usage && {
    [input]: usage.input,
    [`${input}_details`]: usage.cached ? { cached_tokens: usage.cached } : undefined,
    [output]: usage.output,
    [`${output}_details`]: usage.reasoning ? { reasoning_tokens: usage.reasoning } : undefined,
    total_tokens: usage.input + usage.output,
  };
