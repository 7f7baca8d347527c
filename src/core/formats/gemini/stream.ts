import {
  asArray,
  asNumber,
  asObject,
  asObjects,
  asText,
  isObject,
  isPresent,
  omit,
  type Json,
  type JsonObject,
} from '../../json/value';
import { fragmentsOf } from '../common/fragments';
import type { AssemblyHooks, StreamAssembler } from '../wire-format';
import { field, keyIn } from './keys';
import { addPartialArg } from './partial-args';

const hasFinished = (chunk: JsonObject): boolean =>
  asObjects(chunk.candidates).some((candidate) => isPresent(field(candidate, 'finishReason'))) ||
  isPresent(field(asObject(field(chunk, 'promptFeedback')), 'blockReason'));

/** A chunk looks like a reply. Only the last one, or a whole reply, says why it ended. */
export const isWholeReply = hasFinished;

class Candidate {
  readonly parts: JsonObject[] = [];
  last: JsonObject = {};
  /** The call whose arguments are still arriving. */
  #open?: JsonObject;

  constructor(readonly hooks: AssemblyHooks) {}

  push(chunk: JsonObject): void {
    // The fields beside the content come with the last chunks, so the others are not copied.
    if (Object.keys(chunk).length > 2 || !chunk.content || chunk.finishReason) this.last = { ...this.last, ...chunk };
    for (const part of asArray(asObject(chunk.content).parts)) {
      if (!isObject(part)) continue;
      if (typeof part.text === 'string') this.#pushText(part, part.text);
      else if (field(part, 'functionCall')) this.#pushCall(part);
      else this.parts.push(part);
    }
  }

  /** A part with a signature must go back as it came, so it is never joined to another. */
  #pushText(part: JsonObject, text: string): void {
    const last = this.parts.at(-1);
    const isSigned = isPresent(field(part, 'thoughtSignature'));
    const continues =
      typeof last?.text === 'string' &&
      !last.thought === !part.thought &&
      !isSigned &&
      !field(last, 'thoughtSignature');
    if (continues) last.text = this.hooks.join(asText(last.text), text);
    else if (text !== '' || isSigned) this.parts.push({ ...part });
  }

  #pushCall(part: JsonObject): void {
    const key = keyIn(part, 'functionCall');
    const given = asObject(part[key]);
    const pieces = asObjects(field(given, 'partialArgs'));
    const willContinue = field(given, 'willContinue') === true;
    if (given.name && !willContinue && pieces.length === 0) return void this.parts.push(part);
    if (given.name) {
      this.#open = { id: given.id, name: given.name, args: structuredClone(asObject(given.args)) };
      this.parts.push({ ...part, [key]: this.#open });
    }
    if (!this.#open) return;
    for (const piece of pieces) addPartialArg(asObject(this.#open.args), piece, this.hooks.join);
    this.#open.willContinue = willContinue || undefined;
  }
}

export class Assembler implements StreamAssembler {
  ended = false;
  #last: JsonObject = {};
  readonly #candidates = new Map<number, Candidate>();

  constructor(readonly hooks: AssemblyHooks) {}

  push(chunk: JsonObject): void {
    this.#last = chunk;
    for (const entry of asArray(chunk.candidates)) {
      const index = asNumber(asObject(entry).index) ?? 0;
      const candidate = this.#candidates.get(index) ?? new Candidate(this.hooks);
      this.#candidates.set(index, candidate);
      candidate.push(asObject(entry));
    }
    this.ended ||= hasFinished(chunk);
  }

  /** Older models say `STOP` in every chunk, so without an id only a chunk that does not starts another reply. */
  isNewStream(chunk: JsonObject): boolean {
    const [id, lastId] = [field(chunk, 'responseId'), field(this.#last, 'responseId')];
    return id && lastId ? id !== lastId : this.ended && isPresent(chunk.candidates) && !hasFinished(chunk);
  }

  body(): JsonObject {
    const candidates = [...this.#candidates]
      .sort(([a], [b]) => a - b)
      .map(([, { last, parts }]) => ({ ...last, content: { role: 'model', parts } }));
    return { ...this.#last, candidates };
  }
}

/** Text comes in pieces, and a call comes whole. */
export function writeStream(body: JsonObject): JsonObject[] {
  const [candidate = {}] = asObjects(body.candidates);
  const envelope = omit(body, ['candidates', 'usageMetadata']);
  const withPart = (part: Json): JsonObject => ({ content: { role: 'model', parts: [part] }, index: 0 });
  const parts = asObjects(asObject(candidate.content).parts).flatMap((part) =>
    typeof part.text === 'string' ? fragmentsOf(part.text).map((text) => ({ ...part, text })) : [part],
  );
  return [
    ...parts.map((part) => ({ candidates: [withPart(part)], ...envelope })),
    { ...body, candidates: [{ ...candidate, ...withPart({ text: '' }) }] },
  ];
}
