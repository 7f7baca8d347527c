import type { Path } from '../json/path';
import type { Part } from './conversation';
import type { Native } from './native';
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
  /** The other replies, if several were asked for. A loop carries on with only one. */
  alternatives?: Reply[];
  error?: ProviderError;
  /** An event in the middle of its stream was damaged, so anything in it may lack a piece. */
  hasGap?: boolean;
  /** The body, and the objects in it that hold the parts. */
  envelopes?: Native[];
}

/** What a format needs in order to write a reply. */
export type ReplyToWrite = Pick<Reply, 'id' | 'model' | 'parts' | 'stop' | 'usage'>;
