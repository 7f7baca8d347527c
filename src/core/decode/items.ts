import type { Explanation } from '../check/explain-error';
import type { ReadCall } from '../check/read-calls';
import type { CheckOptions } from '../check/request';
import type { Path } from '../json/path';
import type { Json, JsonObject } from '../json/value';
import type { ToolCall } from '../model/conversation';
import type { Problem, ProviderError, Span } from '../model/problem';
import type { Reply } from '../model/reply';
import type { Format, Tool } from '../model/tool';

export interface ReplyItem {
  kind: 'reply';
  format: Format;
  /** The calls that the client must answer, as `JSON.parse` would give them. `read` has exact digits. */
  calls: ToolCall[];
  text: string;
  signal: string | null;
  reply: Reply;
  read: ReadCall[];
  /** For a stream, the body that its events add up to. */
  body: JsonObject;
  stream?: { length: number; events?: JsonObject[] };
}

export interface RequestItem {
  kind: 'request';
  format: Format;
  body: JsonObject;
  /** How it was judged. */
  options: CheckOptions;
}

export interface ToolsItem {
  kind: 'tools';
  format?: Format;
  tools: Tool[];
  value: Json;
}

export interface ErrorItem extends Omit<Explanation, 'formats'> {
  kind: 'error';
  format?: Format;
  /** The provider's own words. */
  message: string;
  error: ProviderError;
}

export type Item = ReplyItem | RequestItem | ToolsItem | ErrorItem;

export interface ItemProblem extends Problem {
  /** The index of the item that it is about. */
  item?: number;
}

export interface Decoded {
  items: Item[];
  problems: ItemProblem[];
}

/** A decoded paste, still tied to its text. */
export interface Examined extends Decoded {
  /** The ways of writing that were read through. */
  forms: string[];
  /** For each item, where a path in its body stands in the paste. */
  locators: ((path: Path) => Span)[];
}
