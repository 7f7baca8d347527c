import type { Json, JsonObject } from './json';
import type { Link, Path } from './path';

export type Format = 'chat' | 'responses' | 'anthropic';

/** A tool that takes JSON arguments and is run by the client. */
export interface FunctionTool {
  kind: 'function';
  name: string;
  description?: string;
  schema?: Json;
  /** Absent when the source leaves it to the default. */
  strict?: boolean;
  /** Fields beyond the common ones, and the format that understands them, if any does. */
  extras?: { format?: Format; fields: JsonObject };
  at: Path;
  /** The object that holds the name, the description and `strict`. */
  fieldsAt: Path;
  schemaAt: Path;
  /** For a schema that is spread over its source: from places there to places in `schema`. */
  schemaLinks?: Link[];
}

/** A built-in or freeform tool, which only its own format can declare. */
export interface NativeTool {
  kind: 'native';
  /** Absent for a tool of some other API. */
  format?: Format;
  name: string;
  raw: JsonObject;
  at: Path;
}

export type Tool = FunctionTool | NativeTool;

export const isFunctionTool = (tool: Tool): tool is FunctionTool => tool.kind === 'function';

export type ToolChoice = { mode: 'auto' | 'none' | 'required' } | { mode: 'tool'; name: string };
