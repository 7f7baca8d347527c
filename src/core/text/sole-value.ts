import { Document } from './document';
import { wholeText } from './excerpt';
import { readLiteral } from './literal';

/** The text as one value, if it is a well-formed object or list and no more. Such a text need not be searched. */
export function soleValue(text: string): Document | undefined {
  const trimmed = text.trim();
  if (!/^(?:\[\s*)?\{/.test(trimmed) || !/[}\]]/.test(trimmed.slice(-1))) return undefined;
  const start = text.search(/\S/);
  const literal = readLiteral(text, start);
  const isWhole = literal.end === start + trimmed.length && literal.textProblems.length === 0;
  return isWhole ? new Document(wholeText(text), literal.value, start, literal.end, literal) : undefined;
}
