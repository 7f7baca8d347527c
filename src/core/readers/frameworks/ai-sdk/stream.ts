import { asText, type JsonObject } from '../../../json/value';
import type { CallPart, Part } from '../../../model/conversation';
import { code } from '../../../words';
import type { Field } from '../common/field';
import type { HistoryWriter } from '../common/history-writer';
import { asWritten, call, reasoning, result } from '../common/parts';
import { isRunByProvider, readCall, readResult } from './parts';

// The UI message stream, and `fullStream`, which spells some keys differently.

const OWN_EVENT = /^(?:(?:start|finish)-step|(?:text|reasoning|tool-input)-(?:start|delta|end))$/;
const WITHOUT_CONTENT =
  /^(?:start|finish|abort|raw|custom|message-metadata|tool-approval-.*|source.*|data-.*|(?:text|reasoning|tool-input)-(?:start|end))$/;

export const isEvent = (value: JsonObject): boolean =>
  value.type === 'start'
    ? Object.keys(value).every((key) => /^(?:type|message[A-Z]\w+)$/.test(key))
    : OWN_EVENT.test(asText(value.type));

export const isPlainEvent = ({ type }: JsonObject): boolean =>
  type === 'text' || type === 'reasoning' || WITHOUT_CONTENT.test(asText(type));

/** Reads events, and parts that were printed by themselves. */
export class EventReader {
  /** Calls whose arguments are still arriving. */
  readonly #growing = new Map<string, CallPart>();
  /** Calls that the SDK would not run. Once one has a result, that says why. */
  readonly #invalid = new Map<string, Field>();
  readonly #runByProvider = new Set<string>();
  #isInStep = false;

  constructor(readonly history: HistoryWriter) {}

  read(event: Field): void {
    const type = event.get('type').text;
    const id = event.get('toolCallId', 'id').text;
    const fragment = event.get('inputTextDelta', 'delta', 'text');
    if (isRunByProvider(event) || this.#runByProvider.has(id)) return this.#providerEvent(event, id);
    switch (type) {
      case 'start-step':
      case 'finish-step':
        this.#isInStep = type === 'start-step';
        return this.#isInStep ? this.history.say('assistant', event, []) : undefined;
      case 'text':
      case 'text-delta':
        return this.#add(event, asWritten(fragment));
      case 'reasoning':
      case 'reasoning-delta':
        return this.#add(event, [reasoning(event, fragment.text)]);
      case 'tool-input-start':
      case 'tool-input-delta':
        return this.#grow(event, id, fragment.text);
      case 'tool-call':
      case 'tool-input-available':
      case 'tool-input-error':
        return this.#call(event, id);
      case 'tool-result':
      case 'tool-error':
      case 'tool-output-available':
        return this.#result(event, id);
      case 'tool-output-error':
      case 'tool-output-denied':
        return this.history.answer(event, result(event, id, asWritten(event.get('errorText')), true));
      default:
        if (!WITHOUT_CONTENT.test(type)) this.history.skip(event);
    }
  }

  finish(): void {
    for (const { name, at } of this.#growing.values())
      this.history.damage.push({ kind: 'cut', path: at, message: `The arguments of ${code(name)} are not finished.` });
    for (const [id, event] of this.#invalid) {
      const error = event.get('error');
      const reason = error.text || error.get('message', 'name').text;
      const message = `The AI SDK marked the call to ${code(event.get('toolName').text)} (${code(id)}) as invalid, so it does not run it.${reason && ` It says: ${code(reason)}`}`;
      this.history.problems.push({ id: 'framework/invalid-call', severity: 'warning', message, path: event.at });
    }
  }

  #add(event: Field, parts: Part[]): void {
    this.history.reply(event, parts, { areFragments: true, isSameReply: this.#isInStep });
  }

  #providerEvent(event: Field, id: string): void {
    if (!this.#runByProvider.has(id)) this.#add(event, [readCall(event)]);
    this.#runByProvider.add(id);
  }

  #grow(event: Field, id: string, fragment: string): void {
    const started = this.#growing.get(id);
    if (started) started.argsText += fragment;
    if (started || !event.get('toolName').exists) return;
    const made = call(event, id, event.get('toolName').text, event.get('input'));
    this.#growing.set(id, made);
    this.#add(event, [made]);
  }

  #call(event: Field, id: string): void {
    const started = this.#growing.get(id);
    this.#growing.delete(id);
    if (event.get('invalid').value === true) this.#invalid.set(id, event);
    if (started) Object.assign(started, readCall(event));
    else this.#add(event, [readCall(event)]);
  }

  #result(event: Field, id: string): void {
    if (event.get('preliminary').value === true) return;
    // A step's result repeats its call, so it can be printed alone.
    if (event.get('input').exists && !this.history.current(event).hasCall(id)) this.#call(event, id);
    this.#invalid.delete(id);
    const part = readResult(event);
    if (part.type === 'result') this.history.answer(event, part);
  }
}
