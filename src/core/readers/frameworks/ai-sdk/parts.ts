import { roleOf } from '../../../formats/common/reading';
import type { Part } from '../../../model/conversation';
import type { Field } from '../common/field';
import type { HistoryWriter } from '../common/history-writer';
import { asWritten, call, opaque, readBlock, readContent, readOutput, result } from '../common/parts';

// The AI SDK's model messages, which its steps and its spans hold too.

const TAGGED_OUTPUT = /^(?:text|json|content|error-text|error-json|execution-denied)$/;

export const isRunByProvider = (part: Field): boolean => part.get('providerExecuted').value === true;

export const readCall = (part: Field, name = part.get('toolName').text): Part =>
  isRunByProvider(part)
    ? opaque(part, name)
    : call(part, part.get('toolCallId').text, name, part.get('input', 'rawInput', 'args'));

/** A message tags an output with its type. A step holds the bare value, beside the input. */
export function readResult(part: Field): Part {
  const id = part.get('toolCallId').text;
  if (isRunByProvider(part)) return opaque(part, part.get('toolName').text);
  if (part.get('type').text === 'tool-error') return result(part, id, asWritten(part.get('error')), true);
  const output = part.get('output', 'result');
  const tag = part.get('input').exists ? '' : output.get('type').text;
  if (!TAGGED_OUTPUT.test(tag)) return result(part, id, asWritten(output), part.get('isError').value === true);
  return result(part, id, readOutput(output.get('value', 'reason')), /^(?:error|execution)-/.test(tag));
}

export function readPart(part: Field): Part[] {
  const type = part.get('type').text;
  // An approval is between the application and its user.
  if (type.startsWith('tool-approval-')) return [];
  if (type === 'tool-call') return [readCall(part)];
  return type === 'tool-result' || type === 'tool-error' ? [readResult(part)] : readBlock(part);
}

export function readModelMessage(message: Field): { role: ReturnType<typeof roleOf>; parts: Part[] } {
  const role = roleOf(message.get('role').value);
  const content = message.get('content');
  // A result in the model's own message is that of a tool which the provider ran.
  const read = (part: Field): Part[] =>
    role === 'assistant' && part.get('type').text === 'tool-result'
      ? [opaque(part, part.get('toolName').text)]
      : readPart(part);
  return { role, parts: readContent(content, read) };
}

/** Writes parts in which calls and their results stand side by side. */
export function writeMixed(history: HistoryWriter, field: Field, parts: readonly Part[]): void {
  const own = parts.filter(({ type }) => type !== 'result');
  if (own.length > 0 || parts.length === 0) history.say('assistant', field, own);
  for (const part of parts) if (part.type === 'result') history.answer(field, part);
}
