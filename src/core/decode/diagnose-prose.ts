import { CAUSES } from '../check/causes/table';
import { leakedCall } from '../check/leaked-call';
import type { Problem } from '../model/problem';
import { parseJson } from '../text/parse-json';
import { clip, code } from '../words';

const MAX_PROSE_LENGTH = 200_000;
/** A model writes plain values as arguments, so this is a program's print of its own objects. */
const NESTED_CLASS = /=\[?[A-Z]\w*\(/;
const LOGGED_ARGUMENTS = /\b(?:arguments|args)['"]? ?[:=] ?['"]?(\{\s*"[^"\n]{1,100}".*)/i;

/** Arguments in a log that start over with their first key: the server sent them again, and the client appended them. */
function repeatedArguments(text: string): Problem | undefined {
  const match = LOGGED_ARGUMENTS.exec(text);
  if (!match) return undefined;
  const { 0: line, 1: args = '', index } = match;
  const opening = /^\{\s*"[^"]*"/.exec(args)?.[0];
  const again = opening ? args.indexOf(opening, 1) : -1;
  const isNested = /[:,[]\s*$/.test(args.slice(Math.max(0, again - 20), again));
  if (again < 0 || isNested || parseJson(args) !== undefined) return undefined;
  return {
    id: 'arguments-repeated',
    cause: 'stream-misassembled',
    severity: 'error',
    message: `The arguments ${code(clip(args, 200))} start again partway through. The client joined pieces of a stream that were a repeat, or belonged to two calls. ${CAUSES['stream-misassembled'].remedy}`,
    span: { start: index, end: index + line.length },
  };
}

/** What is wrong in a text that holds no request, reply or error. */
export function problemsInProse(text: string): Problem[] {
  const prose = text.slice(0, MAX_PROSE_LENGTH);
  // Deep in a larger value, a name with arguments is a real call in a form that was not read.
  const isNested = prose.slice(0, Math.max(0, prose.indexOf('"name"'))).split('{').length > 2;
  return [leakedCall(prose, { needsMarker: isNested || NESTED_CLASS.test(prose) }) ?? repeatedArguments(prose)].filter(
    (problem) => problem !== undefined,
  );
}
