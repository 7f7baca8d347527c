import { asText, type JsonObject } from '../../../json/value';
import type { CallPart } from '../../../model/conversation';
import type { Field } from '../common/field';
import type { HistoryWriter } from '../common/history-writer';
import { asWritten, call, reasoning, result } from '../common/parts';
import { isRunByProvider, readCall, readResult } from './parts';

// The UI message stream, and `fullStream`, which spells some keys differently.

const OWN_EVENT = /^(?:(?:start|finish)-step|(?:text|reasoning|tool-input)-(?:start|delta|end))$/;
const WITHOUT_CONTENT =
  /^(?:start|finish|abort|raw|custom|message-metadata|tool-approval-.*|source.*|data-.*|.*-(?:start|end|step))$/;

export const isEvent = (value: JsonObject): boolean =>
  value.type === 'start'
    ? Object.keys(value).every((key) => /^(?:type|message[A-Z]\w+)$/.test(key))
    : OWN_EVENT.test(asText(value.type));

export const isPlainEvent = ({ type }: JsonObject): boolean =>
  type === 'text' || type === 'reasoning' || WITHOUT_CONTENT.test(asText(type));

/** Gives the function that reads each event, or each part that was printed by itself. */
export function eventReader(history: HistoryWriter): (event: Field) => void {
  /** Calls whose arguments are still arriving. */
  const growing = new Map<string, CallPart>();
  const runByProvider = new Set<string>();

  function addCall(event: Field, id: string): void {
    const started = growing.get(id);
    growing.delete(id);
    if (started) Object.assign(started, readCall(event));
    else history.reply(event, [readCall(event)], { isSameReply: isInStep });
  }

  function addResult(event: Field, id: string): void {
    // A step's result repeats its call, so it can be printed alone.
    if (event.get('input').exists && !history.draft(event).hasCall(id)) addCall(event, id);
    const part = readResult(event);
    if (part.type === 'result') history.answer(event, part);
  }

  let isInStep = false;
  return (event) => {
    const type = event.get('type').text;
    const id = event.get('toolCallId', 'id').text;
    const fragment = event.get('inputTextDelta', 'delta', 'text');
    const within = { areFragments: true, isSameReply: isInStep };
    if (isRunByProvider(event)) runByProvider.add(id);
    else if (runByProvider.has(id)) return;
    switch (type) {
      case 'start-step':
        isInStep = true;
        return history.say('assistant', event, []);
      case 'finish-step':
        isInStep = false;
        return;
      case 'text':
      case 'text-delta':
        return history.reply(event, asWritten(fragment), within);
      case 'reasoning':
      case 'reasoning-delta':
        return history.reply(event, [reasoning(event, fragment.text)], within);
      case 'tool-input-start': {
        if (isRunByProvider(event)) return;
        const started = call(event, id, event.get('toolName').text, event.get('input'));
        growing.set(id, started);
        return history.reply(event, [started], within);
      }
      case 'tool-input-delta': {
        const started = growing.get(id);
        if (started) started.argsText += fragment.text;
        return;
      }
      case 'tool-call':
      case 'tool-input-available':
      case 'tool-input-error':
        return addCall(event, id);
      case 'tool-result':
      case 'tool-error':
      case 'tool-output-available':
        if (!isRunByProvider(event) && event.get('preliminary').value !== true) addResult(event, id);
        return;
      case 'tool-output-error':
      case 'tool-output-denied':
        if (!isRunByProvider(event)) history.answer(event, result(event, id, asWritten(event.get('errorText')), true));
        return;
      default:
        if (!WITHOUT_CONTENT.test(type)) history.skip(event);
    }
  };
}
