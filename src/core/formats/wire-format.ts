import type { Path, PathLink } from '../json/path';
import type { Json, JsonObject } from '../json/value';
import type { Conversation, ResultPart } from '../model/conversation';
import type { Change, ProviderError } from '../model/problem';
import type { Reply, ReplyDraft } from '../model/reply';
import type { Format } from '../model/tool';
import type { StrictSubset } from '../schema/subset';

/** A conversion's output, with what it changed and where each value came from. */
export interface Written {
  body: JsonObject;
  changes: Change[];
  links: PathLink[];
}

/** A pasted value, put in the envelope that it would have had on the wire. `at` is its place there. */
export interface Adopted {
  body: JsonObject;
  at: Path;
}

/** A way in which a server departed from the format while streaming. */
export interface StreamProblem {
  id: string;
  severity: 'warning' | 'info';
  message: string;
}

export interface AssemblyHooks {
  report: (streamProblem: StreamProblem) => void;
  /** Adds a fragment to a growing text. A display keeps only the end, which a long reply makes far cheaper. */
  join: (sofar: string, fragment: string) => string;
}

/** Folds a stream's events into the body that the same reply would have had unstreamed. */
export interface StreamAssembler {
  push(event: JsonObject): void;
  /** Whether `event` is the start of another reply. */
  isNewStream(event: JsonObject): boolean;
  /** Whether the event that ends a reply has come. */
  readonly ended: boolean;
  /** The body so far. Its cost does not grow with the length of the text or the arguments. */
  body(): JsonObject;
}

export interface ModelPage {
  ids: string[];
  /** The query string that asks for the next page. */
  next?: string;
}

/** What formats from one company share. */
export interface Vendor {
  name: string;
  host: string;
  keyVariable: string;
  /** The base URL for a shell, honouring the same variable as the official SDK. */
  shellBaseUrl: string;
  subset: StrictSubset;
  ownsHost(host: string): boolean;
  ownsModel(model: string): boolean;
  headers(key: string): Record<string, string>;
  /** Headers that only a request from a web page needs. */
  browserHeaders: Record<string, string>;
  readModels(body: JsonObject): ModelPage;
  printPath(path: Path): string;
  writeError(error: ProviderError): JsonObject;
  /** Whether an error body has this vendor's envelope, and no other's. */
  ownsError(body: JsonObject): boolean;
}

/** What is particular to a format, in a few words each. */
export interface Traits {
  tool: string;
  output: string;
  signal: string;
  args: string;
  result: string;
  error: string;
  stream: string;
  reasoning: string;
}

/** A tool loop on the format's official SDK. The exporter puts the tools and handlers around it. */
export interface LoopSource {
  install: string;
  imports: string;
  /** The declaration that the request's settings are assigned to. */
  settings: string;
  history: string;
  loop: string;
}

export type LoopSources = Record<'typescript' | 'python', LoopSource>;

/** A two-way codec between one API and the neutral model. */
export interface WireFormat {
  id: Format;
  name: string;
  vendor: Vendor;
  /** Below the base URL, which ends in `/v1`. */
  endpoint: string;
  defaultModel: string;
  /** How the ids of calls begin. */
  callIdPrefix: string;
  traits: Traits;
  /** The request's keys for the conversation and for the shape of the answer. */
  historyKey: string;
  outputKey: string;
  /** The keys beside the history that hold a system prompt. */
  promptKeys: readonly string[];
  /** Whether a call's arguments travel as a JSON string or as an object. */
  argumentsAs: 'string' | 'object';

  ownsTool(tool: JsonObject): boolean;
  /** How many signs there are that a request is in this format, or `undefined` if it cannot be. */
  requestEvidence(body: JsonObject): number | undefined;
  readRequest(body: JsonObject): Conversation;
  writeRequest(conversation: Conversation): Written;

  /** Recognises a reply, or a piece of one such as a bare message. */
  adoptReply(value: Json): Adopted | undefined;
  readReply(body: JsonObject): Reply;
  writeReply(reply: ReplyDraft): Written;
  /** The reply's own turn, untouched, as entries for the history. */
  assistantTurn(body: JsonObject): Json[];
  writeResults(results: readonly ResultPart[]): Json[];

  ownsEvent(event: JsonObject): boolean;
  /** Recognises the part of an event that people print by itself, and puts it back in an event. */
  adoptDelta?(value: Json): JsonObject | undefined;
  assemble(hooks: AssemblyHooks): StreamAssembler;
  /** A reply's body as the frames of server-sent events. */
  writeStream(body: JsonObject): string[];

  /** Loaded only for an export. */
  loadCode(): Promise<LoopSources>;
}
