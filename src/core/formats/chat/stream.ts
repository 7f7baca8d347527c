import {
  asArray,
  asNumber,
  asObject,
  asObjects,
  asText,
  isObject,
  isPresent,
  pick,
  setOwn,
  type Json,
  type JsonObject,
} from '../../json/value';
import { fragmentsOf } from '../common/fragments';
import type { AssemblyHooks, StreamAssembler } from '../wire-format';
import { StreamedCalls } from './stream-calls';

const GROWING_TEXT = new Set(['content', 'refusal', 'reasoning', 'reasoning_content']);

/** Not every server sets `object` truthfully, and Azure's content filter leaves it blank, in chunks with no delta. */
export function ownsEvent({ object, choices }: JsonObject): boolean {
  if (object === 'chat.completion.chunk') return true;
  if (!Array.isArray(choices)) return false;
  const { delta, message } = asObject(choices[0]);
  if (isObject(delta)) return object !== 'chat.completion' || !isObject(message);
  return !isObject(message) && (object === '' || (!object && choices.length === 0));
}

/** A whole call has an id and arguments, so a numbered one that lacks either is a fragment. */
const isFragment = ({ index, id, function: fields }: JsonObject): boolean =>
  typeof index === 'number' && isObject(fields) && (!id || fields.arguments === '');

export function adoptDelta(value: Json): JsonObject | undefined {
  const delta = Array.isArray(value) ? { tool_calls: value } : asObject(value);
  if (isObject(delta.delta) && delta.finish_reason !== undefined) return { choices: [delta] };
  const isDelta = asObjects(delta.tool_calls).some(isFragment) || (delta.role === null && delta.content !== undefined);
  return isDelta ? { choices: [{ delta }] } : undefined;
}

class Choice {
  readonly message: JsonObject = { role: 'assistant', content: null };
  readonly calls: StreamedCalls;
  finishReason: Json = null;
  hasRole = false;
  isBlank = true;

  constructor(readonly hooks: AssemblyHooks) {
    this.calls = new StreamedCalls(hooks);
  }

  push(delta: JsonObject): void {
    for (const key in delta) {
      const value = delta[key];
      if (!isPresent(value) || value === '') continue;
      this.isBlank &&= key === 'role';
      if (key === 'tool_calls') for (const fragment of asArray(value)) this.calls.push(asObject(fragment));
      else if (key === 'role') this.hasRole = true;
      else if (key === 'function_call') this.#pushLegacyCall(asObject(value));
      else if (Array.isArray(value) || Array.isArray(this.message[key])) this.#append(key, value);
      else
        setOwn(
          this.message,
          key,
          GROWING_TEXT.has(key) ? this.hooks.join(asText(this.message[key]), asText(value)) : value,
        );
    }
  }

  #pushLegacyCall({ name, arguments: args }: JsonObject): void {
    if (!name && !args) return;
    const call = asObject(this.message.function_call);
    this.message.function_call = {
      name: asText(call.name) || asText(name),
      arguments: this.hooks.join(asText(call.arguments), asText(args)),
    };
  }

  #append(key: string, value: Json): void {
    const asParts = (given: Json | undefined): Json[] =>
      Array.isArray(given) ? given : typeof given === 'string' ? [{ type: 'text', text: given }] : [];
    const list = asParts(this.message[key]);
    for (const part of asParts(value)) list.push(part);
    setOwn(this.message, key, list);
    if (key !== 'content') return;
    this.hooks.report({
      id: 'chat/content-parts',
      severity: 'warning',
      message: '`content` is streamed as a list of parts, which the official SDK turns into "[object Object]".',
    });
  }
}

export class Assembler implements StreamAssembler {
  ended = false;
  #envelope: JsonObject = {};
  #chunksWithFirstId = 0;
  #usage?: Json;
  readonly #choices = new Map<number, Choice>();

  constructor(readonly hooks: AssemblyHooks) {}

  push(event: JsonObject): void {
    if (!this.#envelope.id) this.#envelope = pick(event, ['id', 'created', 'model']);
    if (event.id === this.#envelope.id) this.#chunksWithFirstId++;
    this.#usage = event.usage ?? this.#usage;
    for (const entry of asArray(event.choices)) {
      const { index, delta, finish_reason: finishReason } = asObject(entry);
      const choice = this.#choice(asNumber(index) ?? 0);
      choice.push(asObject(delta));
      if (finishReason) this.#finish(choice, finishReason);
    }
  }

  /** A few servers give each chunk an id of its own, so a new id counts only beside another sign of a start. */
  isNewStream({ id, choices }: JsonObject): boolean {
    if (!id || !this.#envelope.id || id === this.#envelope.id) return false;
    const { role, ...said } = asObject(asObjects(choices)[0]?.delta);
    const opensAgain = this.#choices.get(0)?.isBlank === true && !Object.values(said).some(Boolean);
    const reopensFirstCall =
      asObjects(said.tool_calls).some((call) => call.index === 0 && !!call.id) &&
      this.#choices.get(0)?.calls.calls().length === 1;
    return isPresent(role) && (this.ended || this.#chunksWithFirstId > 1 || opensAgain || reopensFirstCall);
  }

  body(): JsonObject {
    const choices = [...this.#choices]
      .sort(([a], [b]) => a - b)
      .map(([index, choice]) => {
        const calls = choice.calls.calls();
        return {
          index,
          finish_reason: choice.finishReason,
          message: { ...choice.message, tool_calls: calls.length > 0 ? calls : undefined },
        };
      });
    return { ...this.#envelope, object: 'chat.completion', choices, usage: this.#usage };
  }

  #choice(index: number): Choice {
    let choice = this.#choices.get(index);
    if (!choice) this.#choices.set(index, (choice = new Choice(this.hooks)));
    return choice;
  }

  #finish(choice: Choice, reason: Json): void {
    if (choice.finishReason !== null) {
      this.hooks.report({
        id: 'chat/finish-repeated',
        severity: 'info',
        message: '`finish_reason` is sent twice. A loop that acts on each would run the calls twice.',
      });
    }
    if (!choice.hasRole) {
      this.hooks.report({
        id: 'chat/role-missing',
        severity: 'warning',
        message: 'No chunk has a `role`, which makes the official SDK throw.',
      });
    }
    choice.finishReason = reason;
    choice.calls.finish();
    this.ended = true;
  }
}

export function writeStream(body: JsonObject): JsonObject[] {
  const [{ message, finish_reason: finishReason } = {}] = asObjects(body.choices);
  const { content, refusal, tool_calls: calls } = asObject(message);
  const envelope = { id: body.id, object: 'chat.completion.chunk', created: body.created, model: body.model };
  const deltas: JsonObject[] = [
    { role: 'assistant' },
    ...fragmentsOf(asText(content)).map((text) => ({ content: text })),
    ...fragmentsOf(asText(refusal)).map((text) => ({ refusal: text })),
    ...asObjects(calls).flatMap((call, index) => {
      const { name, arguments: args } = asObject(call.function);
      return [
        { index, id: call.id, type: 'function', function: { name, arguments: '' } },
        ...fragmentsOf(asText(args)).map((text) => ({ index, function: { arguments: text } })),
      ].map((fragment) => ({ tool_calls: [fragment] }));
    }),
  ];
  const chunks = [
    ...deltas.map((delta) => ({ choices: [{ index: 0, delta, finish_reason: null }] })),
    { choices: [{ index: 0, delta: {}, finish_reason: finishReason }] },
    { choices: [], usage: body.usage },
  ];
  return chunks.map((chunk) => ({ ...envelope, ...chunk }));
}
