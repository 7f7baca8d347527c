import type { Path, PathLink } from '../json/path';
import { asArray, type Json, type JsonObject } from '../json/value';

/** The id of a wire format. `formats/index.ts` lists them. */
export type Format = string;

/** A tool that takes JSON arguments and is run by the client. */
export interface FunctionTool {
  kind: 'function';
  name: string;
  /** The group of tools that it is declared in, if any. */
  namespace?: string;
  description?: string;
  schema?: Json;
  /** Absent when the source leaves it to the default. */
  strict?: boolean;
  /** Fields beyond the common ones, and the format that understands them, if any does. */
  extras?: {
    format?: Format;
    fields: JsonObject;
    /** Those that stand at `at`, outside `fieldsAt`. */ outerKeys?: string[];
  };
  at: Path;
  /** The object that holds the name, the description and `strict`. */
  fieldsAt: Path;
  schemaAt: Path;
  /** For a schema that is spread over its source: from places there to places in `schema`. */
  schemaLinks?: PathLink[];
}

/** What a tool that takes plain text, and not JSON, is told of it. */
export interface Freeform {
  description?: string;
  grammar?: { syntax: string; definition: string };
  /** The keys of the tool that say this. */
  portable: readonly string[];
}

/** A tool with no JSON Schema of its own: a built-in one, a freeform one or a namespace. */
export interface NativeTool {
  kind: 'native';
  /** Absent for a tool of some other API. */
  format?: Format;
  name: string;
  raw: JsonObject;
  freeform?: Freeform;
  /** The functions that a namespace groups. */
  members?: FunctionTool[];
  at: Path;
}

export type Tool = FunctionTool | NativeTool;

export const isFunctionTool = (tool: Tool): tool is FunctionTool => tool.kind === 'function';

/** Every function that `tools` declare, in a namespace or not. */
export const functionsIn = (tools: readonly Tool[]): FunctionTool[] =>
  tools.flatMap((tool) => (isFunctionTool(tool) ? [tool] : (tool.members ?? [])));

/** What tells one function from the others. A call carries both parts too. */
export const qualifiedName = ({ namespace, name }: { namespace?: string; name: string }): string =>
  namespace ? `${namespace}.${name}` : name;

export const examplesOf = ({ extras }: FunctionTool): readonly Json[] => asArray(extras?.fields.input_examples);

/** `allowed` narrows the choice to some of the tools. */
export type ToolChoice = { mode: 'auto' | 'none' | 'required'; allowed?: string[] } | { mode: 'tool'; name: string };
