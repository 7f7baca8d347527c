import { causeOf } from '../check/causes/classify';
import { locateError, type ErrorPlace } from '../check/causes/locate';
import { errorProblem, explainError } from '../check/explain-error';
import type { CheckOptions } from '../check/request';
import { rulesOfServer } from '../check/servers/rules';
import { recogniseServer, type ServerClues } from '../check/servers/table';
import type { WireFormat } from '../formats/wire-format';
import { parsePath } from '../json/path';
import { compactJson } from '../json/print';
import { asArray } from '../json/value';
import { allParts, partsOfType, type Conversation } from '../model/conversation';
import type { Problem } from '../model/problem';
import { formatForUrl } from '../recognise/choose-format';
import type { ErrorPiece, RequestPiece } from '../recognise/piece';
import type { ErrorItem } from './items';

const MAX_CLUE_LENGTH = 8000;
const MAX_CLUE_ENTRIES = 20;
const INDEXED_PATH = /\b[a-z]+\.?(?:\[\d+\]|\.\d+)/;

/** Placing an error reads the whole history, so a log with one request and many errors places only the first of them. */
const MAX_PLACED_ERRORS = 50;

interface ReadRequest {
  conversation: Conversation;
  places: Map<ErrorPiece, ErrorPlace | undefined>;
}

const readRequests = new WeakMap<RequestPiece, ReadRequest>();

function readOnce(request: RequestPiece): ReadRequest {
  const { format, body, http } = request;
  const read = readRequests.get(request) ?? { conversation: format.request.read(body, http.url), places: new Map() };
  readRequests.set(request, read);
  return read;
}

function placeIn(request: RequestPiece, answer: ErrorPiece): ErrorPlace | undefined {
  // A rate limit or an outage has no place in a request, and a log can be full of them.
  const { retry, blame } = explainError(answer.error);
  if (retry && blame !== 'model') return undefined;
  const { conversation, places } = readOnce(request);
  if (!places.has(answer) && places.size < MAX_PLACED_ERRORS) {
    places.set(answer, locateError(answer.error, causeOf(answer.error), request.body, conversation));
  }
  return places.get(answer);
}

function endOf({ format, body, http }: RequestPiece): Conversation {
  const key = format.request.places.history;
  return format.request.read({ ...body, [key]: asArray(body[key]).slice(-MAX_CLUE_ENTRIES) }, http.url);
}

function cluesIn(request?: RequestPiece, answer?: ErrorPiece): ServerClues {
  const { model = '', turns = [] } = request ? endOf(request) : {};
  // A history that has moved to the format's own vendor keeps the ids of the server before.
  const calls = request?.format.vendor.ownsModel(model) ? [] : partsOfType(allParts(turns), 'call');
  return {
    url: request?.http.url ?? answer?.http.url,
    error: answer && `${answer.error.message} ${compactJson(answer.body)}`.slice(0, MAX_CLUE_LENGTH),
    ids: calls.at(-1)?.id,
  };
}

/** What the paste tells about a request beyond its body: the server that it went to, and what that server said. */
export function evidenceFor(
  request: RequestPiece,
  answer?: ErrorPiece,
  chosenServer?: string,
): Pick<CheckOptions, 'server' | 'serverRules' | 'proof'> {
  const server = recogniseServer({ ...cluesIn(request, answer), chosen: chosenServer });
  return {
    server,
    serverRules: server && rulesOfServer(server),
    proof: answer && {
      cause: causeOf(answer.error),
      message: `${answer.error.message} ${answer.error.param ?? ''}`,
      within: placeIn(request, answer)?.within,
    },
  };
}

/** Each sign narrows the formats down, unless it would leave none. */
function formatOf({ error, body, http }: ErrorPiece, formats: readonly WireFormat[]): WireFormat | undefined {
  const written = INDEXED_PATH.exec(error.message)?.[0] ?? error.param ?? '';
  const [root] = parsePath(written);
  const signs: ((format: WireFormat) => boolean)[] = [
    (format) => format === formatForUrl(formats, http.url),
    ({ vendor }) => vendor.ownsError(body),
    ({ request: { places } }) => root === places.history || root === places.output[0],
    ({ callIdPrefix }) => callIdPrefix !== '' && error.message.includes(` ${callIdPrefix}`),
  ];
  const left = signs.reduce((sofar, fits) => (sofar.some(fits) ? sofar.filter(fits) : sofar), formats);
  return left.length === 1 ? left[0] : undefined;
}

export function diagnoseError(
  piece: ErrorPiece,
  formats: readonly WireFormat[],
  request?: RequestPiece,
  chosenServer?: string,
): { item: ErrorItem; problem: Problem } {
  const { error } = piece;
  const explanation = explainError(error);
  const found = request && placeIn(request, piece);
  const place = found && { ...found, span: request.locate(found.path) };
  const problem = errorProblem(error, explanation);
  return {
    item: {
      ...explanation,
      kind: 'error',
      format: request?.format ?? formatOf(piece, formats),
      message: error.message,
      error,
      server: recogniseServer({ ...cluesIn(request, piece), chosen: chosenServer }),
      hasRequest: request !== undefined,
      place,
    },
    problem: {
      ...problem,
      message: place ? `${problem.message} It points at ${place.name}.` : problem.message,
      path: place?.path,
      span: place?.span ?? piece.locate([]),
    },
  };
}
