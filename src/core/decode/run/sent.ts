import type { Compared } from '../../compare/settings';
import type { WireFormat } from '../../formats/wire-format';
import { applyEdits } from '../../json/edit';
import { valueAt, type Path } from '../../json/path';
import { asArray, asObject, type Json, type JsonObject } from '../../json/value';
import { checkCount, MAX_TURNS } from '../../limits';
import type { Conversation, Part, Turn } from '../../model/conversation';
import type { Tool } from '../../model/tool';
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
  if (turn.parts.every(({ at }) => at[1] === turn.at[1])) return [turn];
  const turns: SentTurn[] = [{ ...turn, parts: [] }];
  for (const part of turn.parts) {
    if (part.at[1] !== turns.at(-1)?.at[1])
      turns.push({ role: turn.role, parts: [], at: part.at.slice(0, 2), isRest: true });
    turns.at(-1)?.parts.push(part);
  }
  return turns;
}

const isSameList = (a: readonly Json[], b: readonly Json[]): boolean =>
  a.length === b.length && a.every((entry, index) => entry === b[index]);

/** Reads the requests of a log that are in one format. What a request repeats is read only the first time. */
export class RequestReader {
  readonly #turns = new Map<Json, SentTurn[]>();
  #last?: { declared: Json[]; tools: Tool[] };

  constructor(readonly format: WireFormat) {}

  read({ body, http }: RequestPiece): Sent {
    const key = this.format.request.places.history;
    const entries = asArray(body[key]);
    const unseen = entries.filter((entry) => !this.#turns.has(entry));
    checkCount(this.#turns.size + unseen.length, MAX_TURNS, 'different turns');
    const conversation = this.#readWithKnownTools(entries.length > 0 ? { ...body, [key]: unseen } : body, http.url);

    const turns: SentTurn[] = [];
    const read = unseen.map((): SentTurn[] => []);
    for (const turn of conversation.turns) {
      if (turn.at[0] !== key || turn.at.length < 2) turns.push(turn);
      else for (const piece of byEntry(turn)) read[Number(piece.at[1])]?.push(piece);
    }
    // A list that grew keeps room to spare, which a copy does not.
    unseen.forEach((entry, index) => this.#turns.set(entry, read[index]?.slice() ?? []));
    const entryOf = turns.map(() => -1);
    entries.forEach((entry, index) => {
      for (const turn of this.#turns.get(entry) ?? []) {
        turns.push(turn);
        entryOf.push(index);
      }
    });
    const placed = (index: number): SentTurn => {
      const [turn, entry = -1] = [turns[index] as SentTurn, entryOf[index]];
      return entry < 0 ? turn : movedTurn(turn, entry);
    };
    conversation.turns = turns;
    return { format: this.format, body, conversation, placed };
  }

  #readWithKnownTools(body: JsonObject, url?: string): Conversation {
    const { request } = this.format;
    const declared = asArray(valueAt(body, request.places.tools));
    const known = declared.length > 0 && isSameList(declared, this.#last?.declared ?? []) ? this.#last : undefined;
    const conversation = request.read(
      known ? asObject(applyEdits(body, [{ op: 'remove', path: request.places.tools }])) : body,
      url,
    );
    if (known) conversation.tools = known.tools;
    this.#last = { declared, tools: conversation.tools };
    return conversation;
  }
}
