import type { Path } from '../../json/path';
import type { JsonObject } from '../../json/value';
import type { Conversation } from '../../model/conversation';
import type { Usage } from '../../model/reply';
import type { Field } from './common/field';
import type { HistoryWriter } from './common/history-writer';

/** What the text around a value says of it. */
export interface Surroundings {
  className?: string;
  url?: string;
}

/** Reads one framework's own form, which no provider is ever sent, into the neutral model. */
export interface Reader {
  source: string;
  /** How to make the framework print the request that it really sends. Code is between backticks. */
  printRequest: string;
  /** Whether only this framework writes such a value. It is asked of every value in a paste, so it must be quick. */
  owns(value: JsonObject, surroundings: Surroundings): boolean;
  /** Whether a value that could be anyone's belongs here, when it stands beside one that does. */
  accepts?(value: JsonObject): boolean;
  /** `records` are all the messages, events, lines or spans that it took, in the order pasted. */
  read(records: readonly Field[], history: HistoryWriter): void;
}

/** The provider's own figures for the request that the turn at index `turn` is the reply to. */
export interface TurnUsage extends Usage {
  turn: number;
}

/** One conversation. Its paths start with the index of a record, and may lead on into JSON inside a string. */
export interface ReadHistory {
  conversation: Conversation;
  usage: TurnUsage[];
  /** The log ends while some tools of the last reply have not finished. */
  isRunning: boolean;
  /** Its first record. */
  at: Path;
}
