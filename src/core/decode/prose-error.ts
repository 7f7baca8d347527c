import { causeOf } from '../check/causes/classify';
import { findError } from '../check/causes/find-error';
import type { Span } from '../model/problem';
import type { ErrorPiece, Piece, StreamPiece } from '../recognise/piece';

type Placed = Exclude<Piece, StreamPiece>;

const MAX_QUOTED_LENGTH = 2000;
const MAY_HOLD_ERROR = /error|exception|fail/i;

const isExplained = ({ error }: ErrorPiece): boolean => causeOf({ message: error.message }) !== 'unexplained';

function errorIn(text: string, { start, end }: Span): ErrorPiece | undefined {
  const found = findError(text.slice(start, end));
  if (!found) return undefined;
  const span = { start: start + found.span.start, end: start + found.span.end };
  return { kind: 'error', error: found.error, body: {}, http: {}, locate: () => span, textProblems: [] };
}

/** The error in the text between two pieces. Either is absent at an end of the paste. */
function errorBetween(text: string, before: Placed | undefined, after: Placed | undefined): ErrorPiece | undefined {
  const start = before?.locate([]).end ?? 0;
  const next = after?.locate([]) ?? { start: text.length, end: text.length };
  const neighbours = [before, after].filter((piece) => piece !== undefined);
  // An exception prints its message beside its body.
  if (neighbours.some(({ kind }) => kind === 'error')) return undefined;
  const isBesideRequest = !(before && after) && neighbours.every(({ kind }) => kind === 'request' || kind === 'tools');
  if (!isBesideRequest && !MAY_HOLD_ERROR.test(text.slice(start, next.start))) return undefined;
  // A framework may quote the calls that it complains of.
  const isQuoted = after?.kind === 'history' && next.end - next.start < MAX_QUOTED_LENGTH;
  const found = errorIn(text, { start, end: isQuoted ? next.end : next.start });
  return found && (isBesideRequest || isExplained(found)) ? found : undefined;
}

/** The pieces of a paste, with the errors that stand around them as plain words. */
export function withProseErrors(text: string, pieces: readonly Piece[]): readonly Piece[] {
  const placed = pieces.filter((piece) => piece.kind !== 'stream');
  if (placed.length < pieces.length) return pieces;
  const errors = [...placed, undefined].map((after, index) => errorBetween(text, placed[index - 1], after));
  const isNew = (error: ErrorPiece | undefined): boolean =>
    !error || placed.every((piece) => piece.kind !== 'error' || !error.error.message.includes(piece.error.message));
  return errors
    .flatMap((error, index) => [isNew(error) ? error : undefined, placed[index]])
    .filter((piece) => piece !== undefined);
}
