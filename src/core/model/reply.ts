import type { Path } from '../json/path';
import { partsOfType, type Part } from './conversation';
import type { ProviderError } from './problem';

/** Why the model stopped, in no format's terms. */
export type Stop =
  | 'calls'
  | 'done'
  | 'cut-off'
  | 'refused'
  | 'filtered'
  | 'paused'
  | 'discard'
  | 'failed'
  | 'pending'
  | 'missing'
  | 'unknown';

export interface Usage {
  /** Cached tokens included. */
  input: number;
  output: number;
  cached?: number;
  reasoning?: number;
}

export interface Reply {
  id: string;
  model: string;
  parts: Part[];
  stop: Stop;
  /** The raw `finish_reason`, `status` or `stop_reason`. */
  signal: string | null;
  signalAt: Path;
  /** What the format adds to the signal, such as why it is incomplete. */
  detail?: string;
  usage?: Usage;
  /** Where the other replies are, if several were asked for. */
  alternatives?: Path[];
  error?: ProviderError;
  /** An event in the middle of its stream was damaged, so anything in it may lack a piece. */
  hasGap?: boolean;
}

/** What a format needs in order to write a reply. */
export type ReplyDraft = Pick<Reply, 'id' | 'model' | 'parts' | 'stop' | 'usage'>;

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
