import type { WireFormat } from '../formats/wire-format';
import { compactJson } from '../json/print';
import type { Json, JsonObject } from '../json/value';
import { partsOfType, type ResultPart } from '../model/conversation';
import type { Reply, Stop } from '../model/reply';

// What a loop does after a reply. Run does it, and Decode shows it.

export interface NextMove {
  action: 'run' | 'finish' | 'resume' | 'resend' | 'halt';
  advice: string;
}

const RUN: NextMove = { action: 'run', advice: 'Run every call, append this turn and the results, and send again.' };
const FINISH: NextMove = { action: 'finish', advice: 'There is nothing to run: this is the answer.' };

const MOVES: Partial<Record<Stop, NextMove>> = {
  'cut-off': { action: 'halt', advice: 'The reply was cut off. Run nothing; raise the output cap and ask again.' },
  refused: { action: 'halt', advice: 'The model refused. Run nothing; the same request will be refused again.' },
  filtered: { action: 'halt', advice: 'A content filter stopped the reply. Run nothing.' },
  paused: { action: 'resume', advice: 'Append this turn unchanged and send again, adding no user message.' },
  discard: { action: 'resend', advice: 'Discard this reply, run none of its calls, and send the same request again.' },
  failed: { action: 'halt', advice: 'The reply failed. Run nothing and keep it out of the history.' },
  pending: { action: 'halt', advice: 'The reply is not finished. Run nothing until the rest has come.' },
  unknown: { action: 'halt', advice: 'This stop signal is not a known one. Stop, and run nothing.' },
};

/** What a loop should do. Where the signal allows it, the calls decide: servers say `stop` beside calls. */
export const nextMove = (reply: Reply): NextMove =>
  MOVES[reply.stop] ?? (partsOfType(reply.parts, 'call').length > 0 ? RUN : FINISH);

/** What the model is told of a call that was not run. */
export const errorSentence = (errors: readonly string[]): string => errors.join(' ').replaceAll('`', "'");

export const errorResultText = (error: Json): string => compactJson({ error });

/** The entries that go on the history after a reply. A reply that must be discarded adds none. */
export function entriesAfter(
  format: WireFormat,
  { body, reply }: { body: JsonObject; reply: Reply },
  results: readonly ResultPart[],
): { ownTurn: Json[]; results: Json[] } {
  const { action } = nextMove(reply);
  if (action === 'halt' || action === 'resend') return { ownTurn: [], results: [] };
  return { ownTurn: format.reply.ownTurn(body), results: format.reply.writeResults(results) };
}
