import { errorProblem, explainError, type Explanation } from '../check/explain-error';
import type { WireFormat } from '../formats/wire-format';
import { parsePath, valueAt, type Path } from '../json/path';
import { allParts } from '../model/conversation';
import type { Problem, ProviderError, Span } from '../model/problem';
import { formatForUrl } from '../recognise/choose-format';
import type { ErrorPiece, RequestPiece } from '../recognise/piece';

const PATH_IN_MESSAGE = /\b(?:messages|input|tools|functions|response_format|text|output_config)(?:\.?\[\d+\]|\.\w+)+/;
const SCHEMA_CONTEXT = /context=\(([^)]*)\)/;
const EXCEPTION_LINE =
  /(?:\wError|\wException|API Error|Error code|^Error)\b.{0,40}?\b([45]\d\d)\b:?(?: -)? +(\S.*)|\bAPI(?:Connection|Timeout)\w*Error\b|^(?:openai|anthropic)\.\w+Error: /;
const MAX_PROSE_LENGTH = 20_000;

function pathNamedBy({ message, param }: ProviderError): Path {
  const named = parsePath(PATH_IN_MESSAGE.exec(message)?.[0] ?? param ?? '');
  const context = SCHEMA_CONTEXT.exec(message)?.[1]?.match(/[^\s,'"]+/g) ?? [];
  return [...named, ...context.flatMap(parsePath)];
}

const idPlaces = new WeakMap<RequestPiece, Map<string, Path>>();

/** Where each id first stands. It is worked out once, however many errors ask. */
function placesOfIds(request: RequestPiece): Map<string, Path> {
  const known = idPlaces.get(request);
  if (known) return known;
  const parts = allParts(request.format.request.read(request.body).turns).reverse();
  const places = new Map(
    parts.map((part) => [part.type === 'call' ? part.id : part.type === 'result' ? part.callId : '', part.at]),
  );
  idPlaces.set(request, places);
  return places;
}

/** The place in a request that an error is about. An id is surer than an index, since providers merge messages. */
function placeIn(request: RequestPiece, error: ProviderError): Path | undefined {
  const { body } = request;
  const places = placesOfIds(request);
  const named = error.message.match(/[\w-]{6,}/g)?.find((word) => places.has(word));
  if (named) return places.get(named);
  // Anthropic's paths also name the kind of thing (`custom`, `tool_use`), which is no step in the JSON.
  const path = pathNamedBy(error).reduce<Path>(
    (found, step) =>
      valueAt(body, [...found, step]) === undefined && typeof step === 'string' ? found : [...found, step],
    [],
  );
  return path.length > 0 && valueAt(body, path) !== undefined ? path : undefined;
}

export function diagnoseError(
  piece: ErrorPiece,
  formats: readonly WireFormat[],
  request?: RequestPiece,
): { format?: WireFormat; explanation: Explanation; problem: Problem } {
  const explanation = explainError(piece.error);
  const [root] = pathNamedBy(piece.error);
  const candidates = explanation.formats.length > 0 ? explanation.formats : formats;
  const narrowings = [
    candidates,
    candidates.filter(({ vendor }) => vendor.ownsError(piece.body)),
    candidates.filter((format) => format === (formatForUrl(formats, piece.http.url) ?? request?.format)),
    candidates.filter(({ request: { places } }) => root === places.history || root === places.output[0]),
  ];
  const path = request && placeIn(request, piece.error);
  return {
    format: narrowings.find((narrowed) => narrowed.length === 1)?.[0],
    explanation,
    problem: {
      ...errorProblem(piece.error, explanation),
      path,
      span: request && path ? request.locate(path) : piece.locate([]),
    },
  };
}

/** An error that was pasted as plain words, with no JSON around it. `text` starts at `offset` in the paste. */
export function findErrorInProse(text: string, offset: number): ErrorPiece | undefined {
  const tail = text.slice(-MAX_PROSE_LENGTH);
  const lines = tail
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
  const isKnown = (message: string): boolean => explainError({ message }).formats.length > 0;
  const isKnownAtAll = lines.length > 0 && isKnown(tail.slice(-4000));
  const line =
    (isKnownAtAll ? lines.slice(-40).findLast(isKnown) : undefined) ??
    lines.findLast((candidate) => EXCEPTION_LINE.test(candidate.slice(0, 2000)));
  if (line === undefined && !isKnownAtAll) return undefined;
  const [, status, said] = EXCEPTION_LINE.exec(line ?? '') ?? [];
  const start = offset + text.length - tail.length + (line ? tail.lastIndexOf(line) : 0);
  const span: Span = { start, end: start + (line ?? tail).length };
  // A terminal may have wrapped the message, so a short paste is taken whole from where the error starts.
  const rest = lines.slice(line ? lines.lastIndexOf(line) + 1 : 0, 8).filter((next) => !/^(?:at |File ")/.test(next));
  const message = [said ?? line ?? '', ...(line && /[.}\]]$/.test(line) ? [] : rest)].join(' ').trim();
  return {
    kind: 'error',
    error: { message, status: status ? Number(status) : undefined },
    body: {},
    http: {},
    locate: () => span,
    textProblems: [],
  };
}
