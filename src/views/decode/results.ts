import type { CallCheck } from '../../core/check/calls';
import { errorResultText, errorSentence } from '../../core/check/next';
import type { CallPart } from '../../core/model/conversation';
import { fingerprint } from '../../core/words';
import type { CallResult, TypedResults } from './typed-results';

const defaultResult = ({ errors }: CallCheck): CallResult =>
  errors.length > 0
    ? { text: errorResultText(errorSentence(errors)), isError: true }
    : { text: '{"ok":true}', isError: false };

/** The position is part of the key because some servers give several calls one id. */
const keyOf = ({ name, id, argsText }: CallPart, position: number): string =>
  `${position}:${fingerprint(`${name} ${id || argsText}`)}`;

/** A call that waits for a result, with the one that the user typed or else an example. */
export interface AwaitedCall extends CallResult {
  key: string;
  tool: string;
  id: string;
}

export function awaitedCall(check: CallCheck, position: number, typed: TypedResults): AwaitedCall {
  const key = keyOf(check.call.part, position);
  const { text, isError } = typed[key] ?? typed[position] ?? defaultResult(check);
  const { name, id } = check.call.part;
  return { key, tool: name, id, text, isError };
}
