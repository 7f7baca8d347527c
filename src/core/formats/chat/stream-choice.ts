import type { Path } from '../../json/path';
import {
  asArray,
  asObject,
  asText,
  isObject,
  isPresent,
  members,
  setOwn,
  withoutNulls,
  type Json,
  type JsonObject,
} from '../../json/value';
import type { AssemblyHooks } from '../wire-format';
import { StreamedCalls } from './stream-calls';

const GROWING_TEXT = new Set(['content', 'refusal', 'reasoning', 'reasoning_content']);

function asParts(given: Json | undefined): Json[] {
  return typeof given === 'string' ? [{ type: 'text', text: given }] : asArray(given);
}

/** Gateways give several entries one `index`, so the type must agree too, and encrypted data is always whole. */
const continuesDetail = (detail: JsonObject, piece: JsonObject): boolean =>
  detail.index === piece.index && detail.type === (piece.type ?? detail.type) && !(detail.data && piece.data);

/** One of the alternative replies in a stream. */
export class Choice {
  readonly message: JsonObject = { role: 'assistant', content: null };
  readonly calls: StreamedCalls;
  finishReason: Json = null;
  hasRole = false;
  isBlank = true;

  readonly #messageAt: Path;

  constructor(
    readonly hooks: AssemblyHooks,
    readonly at: Path,
  ) {
    this.#messageAt = [...at, 'message'];
    this.calls = new StreamedCalls(hooks, [...this.#messageAt, 'tool_calls']);
  }

  push(delta: JsonObject): void {
    for (const key in delta) {
      const value = delta[key];
      if (!isPresent(value) || value === '') continue;
      this.isBlank &&= key === 'role';
      this.hooks.changed(this.#messageAt);
      if (key === 'tool_calls') for (const fragment of asArray(value)) this.calls.push(asObject(fragment));
      else if (key === 'role') this.hasRole = true;
      else if (key === 'function_call') this.#pushLegacyCall(asObject(value));
      else if (key === 'reasoning_details') for (const piece of asArray(value)) this.#pushDetail(asObject(piece));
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

  /** A signature covers the whole text, so the pieces must go back as one entry. */
  #pushDetail(piece: JsonObject): void {
    const details = asArray(this.message.reasoning_details);
    this.message.reasoning_details = details;
    const candidates = isPresent(piece.index) ? details : details.slice(-1);
    const detail = candidates.findLast((each) => continuesDetail(asObject(each), piece));
    if (!isObject(detail) || (detail.signature && piece.text)) return void details.push({ ...piece });
    for (const [key, value] of members(withoutNulls(piece))) {
      if (key === 'text' || key === 'summary') detail[key] = this.hooks.join(asText(detail[key]), asText(value));
      else if (value !== '') setOwn(detail, key, value);
    }
  }

  #append(key: string, value: Json): void {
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
