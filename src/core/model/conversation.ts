import type { Path } from '../json/path';
import type { Json } from '../json/value';
import type { Format, FunctionTool, Tool, ToolChoice } from './tool';

interface Placed {
  /** Where it was read from. */
  at: Path;
}

export interface TextPart extends Placed {
  type: 'text';
  text: string;
}

export interface RefusalPart extends Placed {
  type: 'refusal';
  text: string;
}

export interface ImagePart extends Placed {
  type: 'image';
  /** A web address or a `data:` URL. */
  url: string;
}

export interface ReasoningPart extends Placed {
  type: 'reasoning';
  text: string;
  /** The signature or encrypted content that proves where it came from. */
  signature?: string;
}

/** `freeform` calls take plain text. `legacy` ones have no id and are answered by name. */
export type CallStyle = 'function' | 'freeform' | 'legacy';

export interface CallPart extends Placed {
  type: 'call';
  style: CallStyle;
  id: string;
  name: string;
  /** The group of tools that its name belongs to, if any. */
  namespace?: string;
  /** The arguments as written, whole or not. */
  argsText: string;
  argsAt: Path;
}

/** What goes back for one call. */
export interface ResultPart extends Placed {
  type: 'result';
  style: CallStyle;
  /** The call's id, or its name for a legacy call. */
  callId: string;
  content: Part[];
  isError: boolean;
}

/** Anything that has no neutral form, such as a provider's own web search. */
export interface OpaquePart extends Placed {
  type: 'opaque';
  label: string;
  /** A built-in tool's call that the client, not the provider, may have to answer. */
  awaitsClient?: boolean;
}

export type Part = TextPart | RefusalPart | ImagePart | ReasoningPart | CallPart | ResultPart | OpaquePart;

/** Results belong to `user` turns, whatever role their format gives them. */
export interface Turn extends Placed {
  role: 'system' | 'user' | 'assistant';
  parts: Part[];
}

/** A request, in no format's terms. */
export interface Conversation {
  model?: string;
  turns: Turn[];
  tools: Tool[];
  /** Tools that an item of the history declares. They stay in that item. */
  addedTools?: Tool[];
  toolChoice?: ToolChoice;
  parallel?: boolean;
  /** The shape of the final answer. */
  output?: FunctionTool;
  maxTokens?: number;
  stream?: boolean;
  reasoning?: boolean;
  /** Places of the settings that have no neutral form. */
  unread?: Path[];
}

export const allTools = ({ tools, addedTools = [] }: Conversation): Tool[] => [...tools, ...addedTools];

/** A pasted conversation that a run carries on from, in place of an opening message. */
export interface History {
  format: Format;
  /** A request, as JSON. */
  text: string;
}

/** The one shape that the rest of a program sees, whichever API replied. */
export interface ToolCall {
  id: string;
  name: string;
  /** Null when the arguments are not valid JSON. */
  args: Json;
}

export const partsOfType = <Type extends Part['type']>(
  parts: readonly Part[],
  type: Type,
): Extract<Part, { type: Type }>[] => parts.filter((part): part is Extract<Part, { type: Type }> => part.type === type);

export const allParts = (turns: readonly Turn[]): Part[] => turns.flatMap((turn) => turn.parts);

export const textOf = (parts: readonly Part[], type: 'text' | 'refusal' | 'reasoning' = 'text'): string =>
  partsOfType(parts, type)
    .map((part) => part.text)
    .join('');

export const textPart = (text: string, at: Path = []): TextPart => ({ type: 'text', text, at });

export const userTurn = (text: string): Turn => ({ role: 'user', parts: [textPart(text)], at: [] });

/** The key that ties a call to its result. */
export const pairingKey = (call: CallPart): string => (call.style === 'legacy' ? call.name : call.id);

export const resultFor = (call: CallPart, text: string, isError = false): ResultPart => ({
  type: 'result',
  style: call.style,
  callId: pairingKey(call),
  content: [textPart(text)],
  isError,
  at: [],
});
