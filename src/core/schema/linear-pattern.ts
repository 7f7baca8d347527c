import { RE2JS } from 're2js';
import type { CompilePattern } from './validate';

/**
 * Matches in linear time, for callers that cannot stop a runaway pattern. What RE2 cannot express
 * (lookaround, backreferences) is let through, since a false error is worse than a missed one.
 */
export const linearPattern: CompilePattern = (pattern) => {
  try {
    const compiled = RE2JS.compile(RE2JS.translateRegExp(pattern));
    return { test: (text) => compiled.matcher(text).find() };
  } catch {
    return { test: () => true };
  }
};
