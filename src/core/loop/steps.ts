import type { CallCheck } from '../check/calls';
import type { ReadCall } from '../check/read-calls';
import type { HttpRequest, WireFormat, WrittenRequest } from '../formats/wire-format';
import type { Json, JsonObject } from '../json/value';
import type { Change, PlacedProblem, Problem } from '../model/problem';
import type { Reply } from '../model/reply';
import type { FunctionTool } from '../model/tool';
import type { Validation } from '../schema/validate';

/** One response, as it came off the wire. */
export interface Exchange {
  /** 0 when no response came. */
  status: number;
  text: string;
  ms?: number;
  firstEventMs?: number;
  /** The `retry-after` header: seconds or a date. */
  retryAfter?: string;
  /** Why the response is missing or stops short, and what to do about it. */
  failure?: string;
  /** It came from a real server, and not from the mock. */
  live?: boolean;
}

export interface Invocation {
  name: string;
  args: Json;
}

/** What became of one call. With neither `result` nor `error`, the tool has no handler. */
export interface HandlerOutcome {
  result?: Json;
  error?: string;
  /** The handler ran out of time or memory. */
  stopped?: true;
  /** The line of the handlers where the error was thrown. */
  line?: number;
  logs?: string[];
}

/** A request as it goes on the wire. */
export interface RequestText {
  path: string;
  text: string;
}

export interface NamedCall {
  name: string;
  argsText: string;
}

/** What the mock does in one round, in no format's terms. With no call, it answers. */
export interface MockMove {
  calls: NamedCall[];
  /** The user made these calls in the model's place. */
  chosen?: boolean;
}

export interface SendOptions {
  /** How many times this request has been sent before. */
  attempt: number;
  /** The move that the mock must make. */
  move?: MockMove;
  onText: (chunk: string) => void;
}

/** Everything that the loop does not do itself. */
export interface Ports {
  send(request: RequestText, options: SendOptions): Promise<Exchange>;
  validate: (schema: Json, value: Json) => Promise<Validation>;
  /** `earlier` are the calls that this lane has made, from which its handlers' state follows. */
  runHandler(call: Invocation, earlier: readonly Invocation[]): Promise<HandlerOutcome>;
  /** Called as a streamed reply grows. */
  onEvents?(events: readonly string[]): void;
}

export interface LoopSetup {
  format: WireFormat;
  opening: WrittenRequest;
  /** As the user wrote them, before any strict rewrite. */
  tools: FunctionTool[];
  /** Whether any of them is sent as strict. A request with a forced choice does not show that in every format. */
  isStrict: boolean;
  /** The tool that gives the answer's shape, and how it is asked for. */
  shape?: { tool: FunctionTool; forced: boolean };
  maxRounds: number;
}

/** What must be kept for a step to be made again: whatever the user or the outside world put into it. */
export interface StepRecord extends Partial<Exchange> {
  edited?: boolean;
  /** A live request's path, which may name its model. */
  path?: string;
  /** The statuses of the attempts that came before this one. */
  retried?: number[];
  followUp?: string;
  move?: MockMove;
  /** How many characters of the mock's reply had come when it was stopped. */
  cutAt?: number;
  /** The record that an edit replaced, where that could not be made again. */
  original?: Omit<StepRecord, 'original'>;
}

interface BaseStep {
  round: number;
  /** The request that this round sent. */
  request: HttpRequest;
  record?: StepRecord;
}

export interface RequestStep extends BaseStep {
  kind: 'request';
  /** How many history entries the previous request had already. */
  known: number;
  changes: Change[];
  problems: PlacedProblem[];
}

export interface ReplyStep extends BaseStep {
  kind: 'reply';
  exchange: Exchange;
  body?: Json;
  /** Each event's JSON. Text is far cheaper to hold than what it parses to. */
  events?: string[];
  /** Absent when the response is no reply at all. */
  reply?: Reply;
  /** Set when the lane cannot go on. */
  failure?: { message: string; retry: boolean };
  streamProblems: Problem[];
}

interface AfterReply extends BaseStep {
  body: JsonObject;
  reply: Reply;
}

export interface NormaliseStep extends AfterReply {
  kind: 'normalise';
  calls: ReadCall[];
  problems: PlacedProblem[];
}

export interface ValidateStep extends AfterReply {
  kind: 'validate';
  checks: CallCheck[];
}

export interface RunStep extends AfterReply {
  kind: 'run';
  checks: CallCheck[];
  /** One entry a call, as the lane shows it and the user edits it. */
  outcomes: JsonObject[];
}

export interface ResultStep extends AfterReply {
  kind: 'result';
  outcomes: JsonObject[];
  /** The history entries to append: first the assistant's own, then the results. */
  appended: Json[];
  ownTurnLength: number;
}

export interface AnswerStep extends BaseStep {
  kind: 'answer';
  ending: 'answered' | 'halted' | 'limit';
  text: string;
  /** The answer as data, where it was asked for in a shape. */
  value?: Json;
  errors: string[];
  /** What a follow-up message comes after. */
  closing: Json[];
}

export type Step = RequestStep | ReplyStep | NormaliseStep | ValidateStep | RunStep | ResultStep | AnswerStep;
