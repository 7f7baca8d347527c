import { compactJson } from '../core/json/print';
import { asObject, asText, type Json } from '../core/json/value';
import type { HandlerOutcome } from '../core/loop/steps';
import { clip } from '../core/words';
import { OUT_OF_MEMORY, OUT_OF_TIME } from './limits';

/** The name under which the user's code appears in stack traces. */
export const HANDLERS_FILE = 'handlers.js';

const MAX_ERROR_LENGTH = 2000;
const PLACE_IN_HANDLERS = /handlers\.js:(\d+)/;

export type Failure = Pick<HandlerOutcome, 'error' | 'stopped' | 'line'>;

function describe(thrown: Json | undefined): string {
  if (thrown === undefined || thrown === null || thrown === '') return 'The handler failed and gave no reason.';
  if (typeof thrown === 'string') return thrown;
  const { name, message } = asObject(thrown);
  return typeof message === 'string' ? `${asText(name) || 'Error'}: ${message}` : compactJson(thrown);
}

/** What a handler threw. The line is kept apart from the error, because only the error goes to the model. */
export function failureOf(thrown: Json | undefined): Failure {
  const { message, stack } = asObject(thrown);
  if (message === 'out of memory') return OUT_OF_MEMORY;
  if (message === 'interrupted') return OUT_OF_TIME;
  const line = PLACE_IN_HANDLERS.exec(asText(stack))?.[1];
  return { error: clip(describe(thrown), MAX_ERROR_LENGTH), ...(line && { line: Number(line) }) };
}
