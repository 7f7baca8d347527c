import { matchAt } from './excerpt';
import { readString } from './strings';

const MAX_LENGTH = 10_000;
const MAX_DEPTH = 16;

/** Comments, regular expressions and type arguments, whose quotes, commas and brackets are not the code's. */
const OPAQUE =
  /\/\/.*|\/\*[^]*?\*\/|(?<=[(,=:] ?)\/(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\[\n])+\/|(?<=\w)<(?:[^<>()\n]|<[^<>()\n]*>)*>/y;

/** Where the piece of code at `start` ends: at the next comma or closing bracket that is not its own. */
export function endOfExpression(text: string, start: number): number | undefined {
  const nearby = text.slice(start, start + MAX_LENGTH);
  let depth = 0;
  for (let at = 0; at < nearby.length && depth < MAX_DEPTH; at++) {
    const character = nearby.charAt(at);
    if ('"\'`'.includes(character)) at = (readString(nearby, at)?.end ?? nearby.length) - 1;
    else if ('/<'.includes(character)) at += (matchAt(OPAQUE, nearby.slice(0, at + 500), at)?.[0].length ?? 1) - 1;
    else if ('([{'.includes(character)) depth++;
    else if (depth === 0 && ',)]}'.includes(character)) return start + at;
    else if (')]}'.includes(character)) depth--;
  }
  return undefined;
}
