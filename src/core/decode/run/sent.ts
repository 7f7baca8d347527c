import type { Compared } from '../../compare/settings';
import type { WireFormat } from '../../formats/wire-format';
import type { Path } from '../../json/path';
import { asArray, type Json } from '../../json/value';
import type { Conversation, Part, Turn } from '../../model/conversation';
import type { RequestPiece } from '../../recognise/piece';

export interface SentTurn extends Turn {
  /** It is the rest of the turn before it, which its format spreads over several entries. */
  isRest?: boolean;
}

/** The conversation that one item of the paste holds. */
export interface Sent extends Compared {
  /** Where requests share a turn, its paths are those of the first. `placed` gives the turn at an index with its own. */
  placed(index: number): SentTurn;
}

export const sentAsIs = (conversation: Conversation, format?: WireFormat): Sent => ({
  format,
  conversation,
  placed: (index) => conversation.turns[index] as Turn,
});

const movedPath = (path: Path, entry: number): Path => (path.length > 1 ? path.with(1, entry) : path);

function movedPart(part: Part, entry: number): Part {
  const at = movedPath(part.at, entry);
  if (part.type === 'call') return { ...part, at, argsAt: movedPath(part.argsAt, entry) };
  if (part.type !== 'result') return { ...part, at };
  return { ...part, at, content: part.content.map((inner) => movedPart(inner, entry)) };
}

const movedTurn = (turn: SentTurn, entry: number): SentTurn =>
  turn.at[1] === entry
    ? turn
    : { ...turn, at: movedPath(turn.at, entry), parts: turn.parts.map((part) => movedPart(part, entry)) };

/** A turn as one turn for each entry of the history that it was read from. */
function byEntry(turn: Turn): SentTurn[] {
  const turns: SentTurn[] = [{ ...turn, parts: [] }];
  for (const part of turn.parts) {
    if (part.at[1] !== turns.at(-1)?.at[1])
      turns.push({ role: turn.role, parts: [], at: part.at.slice(0, 2), isRest: true });
    turns.at(-1)?.parts.push(part);
  }
  return turns;
}

/** Reads the requests of a log, and each entry of their histories only the first time that it is sent. */
export class RequestReader {
  readonly #byFormat = new Map<WireFormat, Map<Json, SentTurn[]>>();

  read({ format, body, http }: RequestPiece): Sent {
    const known = this.#byFormat.get(format) ?? new Map<Json, SentTurn[]>();
    this.#byFormat.set(format, known);
    const key = format.request.places.history;
    const entries = asArray(body[key]);
    const unseen = [...new Set(entries.filter((entry) => !known.has(entry)))];
    const conversation = format.request.read(entries.length > 0 ? { ...body, [key]: unseen } : body, http.url);
    for (const entry of unseen) known.set(entry, []);

    const isListed = ({ at }: Turn): boolean => at[0] === key && at.length > 1;
    for (const turn of conversation.turns.filter(isListed).flatMap(byEntry))
      known.get(unseen[Number(turn.at[1])] ?? null)?.push(turn);
    const turns: SentTurn[] = conversation.turns.filter((turn) => !isListed(turn));
    const entryOf: (number | undefined)[] = turns.map(() => undefined);
    entries.forEach((entry, index) => {
      for (const turn of known.get(entry) ?? []) {
        turns.push(turn);
        entryOf.push(index);
      }
    });
    const placed = (index: number): SentTurn => {
      const [turn, entry] = [turns[index] as SentTurn, entryOf[index]];
      return entry === undefined ? turn : movedTurn(turn, entry);
    };
    return { format, body, conversation: { ...conversation, turns }, placed };
  }
}
