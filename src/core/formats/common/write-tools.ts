import { PathMap, reversed, type Path } from '../../json/path';
import { members, type Json, type JsonObject } from '../../json/value';
import type { Format, FunctionTool, Tool } from '../../model/tool';
import { rewriteStrict } from '../../schema/strict';
import type { StrictSubset } from '../../schema/subset';
import { code } from '../../words';
import type { Trace } from './trace';

export const NO_ARGUMENTS: JsonObject = { type: 'object', properties: {} };

/** Where one format puts the parts of a tool or of an answer's shape. */
export interface ToolPlaces {
  at: Path;
  fieldsAt: Path;
  schemaKey: string;
}

/** The tool's schema as it will be sent: rewritten if `subset` is given. Also links the tool's fields. */
export function writeSchema(
  trace: Trace,
  tool: FunctionTool,
  places: ToolPlaces,
  subset?: StrictSubset,
): Json | undefined {
  const schemaAt = [...places.fieldsAt, places.schemaKey];
  const spread = tool.schemaLinks ?? [{ from: tool.schemaAt, to: [] }];
  trace.links.push(
    { from: tool.fieldsAt, to: places.fieldsAt },
    { from: tool.at, to: places.at },
    ...['name', 'description', 'strict'].map((key) => ({
      from: [...tool.fieldsAt, key],
      to: [...places.fieldsAt, key],
    })),
    { from: tool.schemaAt, to: schemaAt },
    ...spread.map(({ from, to }) => ({ from, to: [...schemaAt, ...to] })),
  );
  if (!subset) return tool.schema;
  const { schema, changes, links } = rewriteStrict(tool.schema ?? NO_ARGUMENTS, subset);
  const toSource = new PathMap(reversed(spread));
  for (const change of changes) trace.changes.push({ ...change, path: [...schemaAt, ...change.path] });
  for (const { from, to } of links) {
    const isUnmoved = from.length === to.length && from.every((step, index) => step === to[index]);
    if (!isUnmoved) trace.link(toSource.follow(from) ?? tool.schemaAt, [...schemaAt, ...to]);
  }
  return schema;
}

export interface ToolStyle {
  format: Format;
  subset: StrictSubset;
  /** The key that the fields are nested under, if any. */
  wrapper?: string;
  schemaKey: string;
  write(tool: FunctionTool, schema: Json | undefined, at: Path): JsonObject;
}

export function writeTools(trace: Trace, tools: readonly Tool[], style: ToolStyle): Json[] {
  const written: Json[] = [];
  for (const tool of tools) {
    const at = ['tools', written.length];
    if (tool.kind === 'native') {
      const kind = tool.members ? 'namespace of tools' : 'built-in or freeform tool';
      if (tool.format === style.format) trace.push(written, ['tools'], tool.raw, tool.at);
      else trace.lost(tool.at, `${code(tool.name)} is a ${kind} with no counterpart here.`);
      continue;
    }
    const places = { at, fieldsAt: style.wrapper ? [...at, style.wrapper] : at, schemaKey: style.schemaKey };
    const schema = writeSchema(trace, tool, places, tool.strict ? style.subset : undefined);
    const keepsExtras = tool.extras?.format === style.format;
    for (const [key] of keepsExtras ? [] : members(tool.extras?.fields ?? {})) {
      trace.lost([...tool.fieldsAt, key], `${code(key)} has no counterpart here.`);
    }
    written.push({ ...style.write(tool, schema, at), ...(keepsExtras && tool.extras?.fields) });
  }
  return written;
}
