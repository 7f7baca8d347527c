import type { RunCall } from '../../check/run/trace-calls';
import type { Difference } from '../../compare/comparison';
import type { Turn } from '../../model/conversation';
import type { Usage } from '../../model/reply';
import type { Tool } from '../../model/tool';

export type { RunCall };

// `item` is always an index of `Examined.items`. Turns and requests are counted from 0 within their run.

export interface RunTurn extends Turn {
  /** The item that first held it. The paths of the turn and its parts lead into that item. */
  item: number;
  /** An estimate. */
  tokens: number;
}

/** One call to the model. */
export interface RunRequest {
  /** The request, or the framework's history that tells of it. */
  item: number;
  /** The reply or the error that it got. */
  answer?: number;
  isRefused: boolean;
  /** The last turn that it sent. */
  turn: number;
  /** The provider's own figures. */
  usage?: Usage;
  /** An estimate of its input. */
  tokens: number;
  /** Why it does not extend the request before it, if it does not. */
  cacheBreak?: Pick<Difference, 'area' | 'subject' | 'message' | 'after'>;
}

/** One conversation, however many requests, replies and histories of the paste repeat it. */
export interface Run {
  /** The name of its format or framework. */
  source: string;
  /** The items that it was made from, in order. */
  items: number[];
  /** Each turn once, in its real order. */
  turns: RunTurn[];
  calls: RunCall[];
  requests: RunRequest[];
  /** Every tool that was offered, as it was last declared. */
  tools: Tool[];
}
