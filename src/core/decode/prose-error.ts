import { findError, namesCause, type FoundError } from '../check/causes/find-error';
import { leakedCall } from '../check/leaked-call';
import type { ErrorPiece, Piece, StreamPiece } from '../recognise/piece';

type Placed = Exclude<Piece, StreamPiece>;

const MAX_QUOTED_LENGTH = 2000;
const MAX_MARKER_LENGTH = 40;
const MAY_HOLD_ERROR = /error|exception|fail/i;

function toPiece({ error, span }: FoundError, offset = 0): ErrorPiece {
  const placed = { start: offset + span.start, end: offset + span.end };
  return { kind: 'error', error, body: {}, http: {}, locate: () => placed, textProblems: [] };
}

/** Whether a piece could be a few values that a sentence quotes, and not traffic in its own right. */
function isScrap(piece: Placed): boolean {
  const { start, end } = piece.locate([]);
  const isWhole =
    piece.kind === 'error' ||
    (piece.kind === 'request' && !piece.fragment) ||
    (piece.kind === 'history' && piece.conversation.turns.length > 1);
  return !isWhole && end - start < MAX_QUOTED_LENGTH;
}

/** An error may quote a schema or a call on its own line, and a leaked call has JSON after its marker. */
function insteadOfScraps(text: string, first: Placed): Piece[] | undefined {
  const { start, end } = first.locate([]);
  const from = Math.max(0, start - MAX_MARKER_LENGTH);
  const found = findError(text);
  const lead = text.slice(found?.span.start ?? start, start);
  const isQuoted = found && /\w \w/.test(lead) && !lead.includes('\n');
  if (isQuoted && namesCause({ error: { message: lead } })) return [toPiece(found)];
  const leak = leakedCall(text.slice(from, end), { needsMarker: true });
  return leak?.span && from + leak.span.start < start ? [] : undefined;
}

/** The error in the text between two pieces. Either is absent at an end of the paste. */
function errorBetween(text: string, before: Placed | undefined, after: Placed | undefined): ErrorPiece | undefined {
  const neighbours = [before, after].filter((piece) => piece !== undefined);
  // An exception prints its message beside its body.
  if (neighbours.some(({ kind }) => kind === 'error')) return undefined;
  // What follows a break in a history is the rest of that history.
  if (before?.kind === 'history' && before.textProblems.some(({ kind }) => kind === 'syntax')) return undefined;
  const start = before?.locate([]).end ?? 0;
  const between = text.slice(start, after?.locate([]).start);
  const isBesideRequest = !(before && after) && neighbours.every(({ kind }) => kind === 'request' || kind === 'tools');
  const found = isBesideRequest || MAY_HOLD_ERROR.test(between) ? findError(between) : undefined;
  return found && (isBesideRequest || namesCause(found)) ? toPiece(found, start) : undefined;
}

/** The pieces of a paste, with the errors that stand around them as plain words. */
export function withProseErrors(text: string, pieces: readonly Piece[]): readonly Piece[] {
  const placed = pieces.filter((piece) => piece.kind !== 'stream');
  if (placed.length < pieces.length) return pieces;
  const [first] = placed;
  const instead = first && placed.length === 1 && isScrap(first) ? insteadOfScraps(text, first) : undefined;
  if (instead) return instead;
  const inBodies = placed.flatMap((piece) => (piece.kind === 'error' ? piece.error.message : [])).slice(0, 100);
  return [...placed, undefined].flatMap((piece, index) => {
    const found = errorBetween(text, placed[index - 1], piece);
    const isRepeat = inBodies.some((message) => found?.error.message.includes(message));
    return [isRepeat ? undefined : found, piece].filter((each) => each !== undefined);
  });
}
