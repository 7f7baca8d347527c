import { checkCalls, knownTools, type KnownTools } from '../check/calls';
import { readCalls } from '../check/read-calls';
import { diagnoseReply } from '../check/reply';
import { readTools } from '../formats/common/read-tool';
import { startsWith, type Path } from '../json/path';
import type { Problem, Span } from '../model/problem';
import type { ReplyPiece, StreamPiece } from '../recognise/piece';
import { validateLazily } from '../schema/load-validator';
import { isDamage } from '../text/cursor';
import { originOf } from '../text/excerpt';
import type { ReplyItem } from './items';

export interface DiagnosedReply {
  item: ReplyItem;
  problems: Problem[];
  locate: (path: Path) => Span;
}

function eventSpan({ source, offsets }: StreamPiece, event: number): Span {
  const index = 2 * Math.max(0, Math.min(event, offsets.length / 2 - 1));
  return originOf(source, { start: offsets[index] ?? 0, end: offsets[index + 1] ?? 0 });
}

/** What is wrong with the assembled reply shows at the event that failed, or else at the last one. */
function placeInStream(piece: StreamPiece, problem: Problem): Problem {
  const event = problem.event ?? piece.fold.errorEvent ?? Math.max(0, piece.fold.events - 1);
  return { ...problem, event, span: eventSpan(piece, event) };
}

/** Where a printer left parts of the events out, a gap that looks like the server's fault may be the printer's. */
const serverProblems = ({ fold, textProblems }: StreamPiece): Problem[] =>
  textProblems.some(({ kind }) => kind === 'lost') ? [] : fold.streamProblems;

export async function diagnoseReplyPiece(piece: ReplyPiece | StreamPiece, known: KnownTools): Promise<DiagnosedReply> {
  const streamed = piece.kind === 'stream';
  const { format } = streamed ? piece.fold : piece;
  const body = streamed ? piece.fold.body() : piece.body;
  const reply = streamed ? piece.fold.reply() : format.reply.read(body);
  const damage = piece.textProblems.filter(isDamage);
  const read = readCalls(
    reply,
    ({ at, argsAt, argsText }) =>
      !streamed &&
      damage.some(({ path }) => startsWith(path, argsAt) || (startsWith(path, at) && /^(?:|\{\})$/.test(argsText))),
  );
  // A reply may repeat the tools of its request.
  const echoed = knownTools({ turns: [], tools: readTools(body, [], format.id) });
  const checks = await checkCalls(read, known.sent.size === 0 && echoed.sent.size > 0 ? echoed : known, validateLazily);
  const problems = [
    ...diagnoseReply({
      format,
      body,
      reply,
      calls: read,
      streamed,
      toolNames: [...known.sent.keys()],
      partial: damage.length > 0,
    }),
    ...checks.flatMap((check) => check.problems),
  ];
  return {
    item: {
      kind: 'reply',
      format,
      reply,
      checks,
      body,
      stream: streamed ? { length: piece.fold.events, events: piece.events } : undefined,
    },
    problems: streamed
      ? [...problems, ...serverProblems(piece)].map((problem) => placeInStream(piece, problem))
      : problems.map((problem) => ({ ...problem, span: piece.locate(problem.path) })),
    locate: streamed ? () => ({ start: eventSpan(piece, 0).start, end: eventSpan(piece, Infinity).end }) : piece.locate,
  };
}
