import { knownTools, type KnownTools } from '../check/calls';
import { loadFormats } from '../formats';
import type { WireFormat } from '../formats/wire-format';
import type { Path } from '../json/path';
import { checkLength, LimitError, MAX_PASTE_LENGTH } from '../limits';
import { allTools, type Conversation } from '../model/conversation';
import { worstFirst, type Problem, type Span } from '../model/problem';
import type { Tool } from '../model/tool';
import type { ErrorPiece, Piece, Placement, RequestPiece } from '../recognise/piece';
import { Recogniser, type RecogniseOptions } from '../recognise/recognise';
import { findValues } from '../text/find-values';
import { scan } from '../text/scan';
import { UNWRAPPERS } from '../text/unwrap';
import { diagnoseError, evidenceFor } from './diagnose-error';
import { problemsInProse } from './diagnose-prose';
import { checkOptions, diagnoseRequest, diagnoseTools } from './diagnose-request';
import { explainTextProblems } from './diagnose-text';
import type { Examined, Item, ItemProblem } from './items';
import { withProseErrors } from './prose-error';
import { diagnoseReplyPiece } from './reply-item';

export interface DecodeOptions extends Omit<RecogniseOptions, 'formats'> {
  /** Tools to check calls against when the paste has none. */
  tools?: readonly Tool[];
  /** The id of the server that the requests went to, where the user has chosen one. */
  server?: string;
}

interface Diagnosed {
  item: Item;
  problems: Problem[];
  locate: (path: Path) => Span;
}

/** What earlier parts of the paste say about the next one. */
interface Context {
  formats: readonly WireFormat[];
  request?: RequestPiece;
  server?: string;
  /** The error that each request got. */
  answers: Map<Piece, ErrorPiece>;
  known: KnownTools;
  /** For a request that declares no tools: a list in the paste, or else Define's. */
  fallback: KnownTools;
}

function toolsOf(conversation: Conversation): KnownTools | undefined {
  return allTools(conversation).length > 0 ? knownTools(conversation) : undefined;
}

const located = (problems: Problem[], piece: Placement): Problem[] =>
  problems.map((problem) => ({ ...problem, span: piece.locate(problem.path ?? []) }));

async function diagnose(piece: Piece, context: Context): Promise<Diagnosed> {
  switch (piece.kind) {
    case 'reply':
    case 'stream':
      return diagnoseReplyPiece(piece, context.known);
    case 'request': {
      const { format, body, locate } = piece;
      const conversation = format.request.read(body, piece.http.url);
      const options = { ...checkOptions(piece), ...evidenceFor(piece, context.answers.get(piece), context.server) };
      context.request = piece;
      context.known = toolsOf(conversation) ?? context.fallback;
      return {
        item: { kind: 'request', format, body, conversation, options },
        problems: located(await diagnoseRequest(piece, options), piece),
        locate,
      };
    }
    case 'history': {
      const { source, conversation, locate } = piece;
      return { item: { kind: 'history', source, conversation }, problems: [], locate };
    }
    case 'tools': {
      const { tools, value, formats, locate } = piece;
      context.known = context.fallback = knownTools({ turns: [], tools });
      return {
        item: { kind: 'tools', format: formats.length === 1 ? formats[0] : undefined, tools, value },
        problems: located(await diagnoseTools(piece), piece),
        locate,
      };
    }
    case 'error': {
      const { item, problem } = diagnoseError(piece, context.formats, context.request, context.server);
      return { item, problems: [problem], locate: piece.locate };
    }
  }
}

/** An error answers the request before it. People also paste an error first, and then its request. */
function answersIn(pieces: readonly Piece[]): Map<Piece, ErrorPiece> {
  const answers = new Map<Piece, ErrorPiece>();
  let request = pieces.find((piece) => piece.kind === 'request');
  for (const piece of pieces) {
    if (piece.kind === 'request') request = piece;
    else if (piece.kind === 'error' && request) answers.set(request, piece);
  }
  return answers;
}

/** An exception's first line is its message, though its fields may print the request before the error. */
function withHeadlineFirst(text: string, pieces: readonly Piece[]): readonly Piece[] {
  const [first] = pieces;
  const error = pieces.find((piece) => piece.kind === 'error');
  if (!error?.error.message || first?.kind !== 'request') return pieces;
  const isHeadline = text.slice(0, first.locate([]).start).includes(error.error.message.slice(0, 80));
  return isHeadline ? [error, ...pieces.filter((piece) => piece !== error)] : pieces;
}

function nothingFound(text: string, { stray }: Recogniser): Problem[] {
  if (text.trim() === '') return [];
  if (/<(?:!doctype html|html)/i.test(text)) {
    return [
      {
        id: 'html',
        severity: 'error',
        message: 'This is an HTML page, not an API reply. A proxy or the wrong URL answered: check the base URL.',
      },
    ];
  }
  const message = 'No request, reply, stream, tool list or error of the three formats was found here.';
  return [{ id: 'nothing-found', severity: 'error', message }, ...explainTextProblems(stray ? [stray] : [])];
}

/** Reads the text as it is and, if that leaves flaws, again without each wrapping that may be the cause. */
async function recognise(text: string, options: RecogniseOptions): Promise<Recogniser> {
  const isClean = ({ pieces, stray }: Recogniser): boolean =>
    pieces.length > 0 &&
    !stray &&
    pieces.every(({ textProblems }) => textProblems.every(({ kind }) => kind === 'lost' || kind === 'mended'));
  const asPasted = new Recogniser(options);
  await findValues(text, asPasted);
  asPasted.finish();
  for (const [form, unwrap] of isClean(asPasted) ? [] : UNWRAPPERS) {
    const inner = unwrap(text);
    if (!inner) continue;
    const unwrapped = new Recogniser(options);
    scan(inner, unwrapped);
    unwrapped.finish();
    unwrapped.form(form);
    if (isClean(unwrapped)) return unwrapped;
  }
  return asPasted;
}

async function examineWithinLimits(text: string, options: DecodeOptions): Promise<Examined> {
  checkLength(text, MAX_PASTE_LENGTH);
  const formats = await loadFormats();
  const recogniser = await recognise(text, { ...options, formats });
  const pieces = withHeadlineFirst(text, withProseErrors(text, recogniser.pieces));
  const examined: Examined = { items: [], runs: [], problems: [], forms: [...recogniser.forms], locators: [] };
  // People paste an error and then its request as often as the other way round.
  const request = pieces.find((piece) => piece.kind === 'request');
  const listed = pieces.find((piece) => piece.kind === 'tools');
  const fallback = knownTools({ turns: [], tools: listed?.tools ?? [] }, listed ? [] : options.tools);
  const context: Context = {
    formats,
    request,
    server: options.server,
    answers: answersIn(pieces),
    fallback,
    known: (request && toolsOf(request.format.request.read(request.body))) ?? fallback,
  };
  const problems: ItemProblem[] = [...recogniser.faults];
  if (pieces.length === 0) problems.unshift(...problemsInProse(text));
  for (const piece of pieces) {
    const diagnosed = await diagnose(piece, context);
    for (const problem of [...explainTextProblems(piece.textProblems), ...diagnosed.problems])
      problems.push({ ...problem, item: examined.items.length });
    examined.items.push(diagnosed.item);
    examined.locators.push(diagnosed.locate);
  }
  for (const [api, span] of recogniser.foreign) {
    const message = `This is a payload of ${api}, which is none of the three formats here, so it was not read.`;
    problems.push({ id: 'foreign', severity: 'warning', message, span });
  }
  return {
    ...examined,
    problems: pieces.length + problems.length === 0 ? nothingFound(text, recogniser) : worstFirst(problems),
  };
}

/** Reads anything pasted. The result can still say where each value stands in the text. Never rejects. */
export async function examine(text: string, options: DecodeOptions = {}): Promise<Examined> {
  try {
    return await examineWithinLimits(text, options);
  } catch (error) {
    const problem: Problem =
      error instanceof LimitError
        ? { id: 'limit', severity: 'error', message: error.message }
        : { id: 'internal', severity: 'error', message: `Toolwire could not read this paste (${String(error)}).` };
    return { items: [], runs: [], problems: [problem], forms: [], locators: [] };
  }
}
