import { readTools } from '../formats/common/read-tool';
import { textOf } from '../model/conversation';
import { roundBigIntegers } from '../model/json';
import { startsWith, type Path } from '../model/path';
import type { Problem, Span } from '../model/problem';
import { diagnoseReply } from '../reply/diagnose';
import { mayHoldBigInteger, readCalls } from '../reply/read-calls';
import { isDamage } from '../text/cursor';
import { originOf } from '../text/excerpt';
import { checkCalls, type KnownTools } from './check-calls';
import type { ReplyItem } from './items';
import type { ReplyPiece, StreamPiece } from './piece';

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

/** What a printer collapsed would be blamed on the server. */
const serversDeviations = ({ fold, flaws }: StreamPiece): Problem[] =>
  flaws.some(({ kind }) => kind === 'lost') ? [] : fold.deviations;

export async function diagnoseReplyPiece(piece: ReplyPiece | StreamPiece, known: KnownTools): Promise<DiagnosedReply> {
  const streamed = piece.kind === 'stream';
  const { format } = streamed ? piece.fold : piece;
  const body = streamed ? piece.fold.body() : piece.body;
  const reply = streamed ? piece.fold.reply() : format.readReply(body);
  const damage = piece.flaws.filter(isDamage);
  const read = readCalls(
    reply,
    ({ at, argsAt, argsText }) =>
      !streamed &&
      damage.some(({ path }) => startsWith(path, argsAt) || (startsWith(path, at) && /^(?:|\{\})$/.test(argsText))),
  );
  // A Responses reply repeats the tools of its request.
  const echoed = known.pasted ? [] : readTools(body, [], format.id);
  const findings = [
    ...diagnoseReply({ format, body, reply, calls: read, streamed, partial: damage.length > 0 }),
    ...(await checkCalls(read, echoed.length > 0 ? { tools: echoed, pasted: true } : known)),
  ];
  return {
    item: {
      kind: 'reply',
      format: format.id,
      calls: read.map(({ part, args = null }) => ({
        id: part.id,
        name: part.name,
        args: mayHoldBigInteger(part) ? roundBigIntegers(args) : args,
      })),
      text: textOf(reply.parts),
      signal: reply.signal,
      reply,
      read,
      body,
      stream: streamed ? { length: piece.fold.events, events: piece.events } : undefined,
    },
    problems: streamed
      ? [...findings, ...serversDeviations(piece)].map((problem) => placeInStream(piece, problem))
      : findings.map((finding) => ({ ...finding, span: piece.locate(finding.path) })),
    locate: streamed ? () => ({ start: eventSpan(piece, 0).start, end: eventSpan(piece, Infinity).end }) : piece.locate,
  };
}
