import { readFunction, readTool, SCHEMA_KEYS } from '../../formats/common/read-tool';
import { hasAny } from '../../formats/common/reading';
import type { BasicFormat } from '../../formats/wire-format';
import { valueAt, type Path } from '../../json/path';
import { asText, isObject, omit, pick, type Json, type JsonObject } from '../../json/value';
import type { FunctionTool, Tool } from '../../model/tool';
import { isBareSchema, readBareSchema } from './bare-schema';

export interface FoundTools<Known> {
  tools: Tool[];
  /** How they were written, in words. */
  shapes: string[];
  /** The formats whose shape they have. */
  formats: Known[];
  /** Entries of a tool list that are not tools. */
  strays: Path[];
  /** The keys that say that a list has another page. */
  cursors: Path[];
}

export const BARE_SCHEMA = 'bare JSON Schema';

const COMPACT_KEYS = ['params', 'required', '$defs', 'definitions', 'additionalProperties'];

/** Where lists of tools and answer shapes sit in the things people have. */
const HOLDERS: [path: Path, shape?: string][] = [
  [['tools']],
  [['config', 'tools']],
  [['result', 'tools']],
  [['functions'], 'legacy functions'],
  [['json_schema'], 'structured output'],
];

const CURSORS = [['nextCursor'], ['next_cursor'], ['result', 'nextCursor']];

function readCompact(raw: JsonObject, at: Path): FunctionTool {
  const { params, ...rest } = pick(raw, COMPACT_KEYS);
  return {
    ...readFunction(omit(raw, COMPACT_KEYS), at),
    schema: { type: 'object', properties: params, ...rest },
    schemaAt: [...at, 'params'],
    schemaLinks: COMPACT_KEYS.filter((key) => raw[key] !== undefined).map((key) => ({
      from: [...at, key],
      to: [key === 'params' ? 'properties' : key],
    })),
  };
}

class ToolFinder<Known extends BasicFormat> implements FoundTools<Known> {
  tools: Tool[] = [];
  shapes: string[] = [];
  formats: Known[] = [];
  strays: Path[] = [];
  cursors: Path[] = [];

  constructor(readonly known: readonly Known[]) {}

  visit(value: Json, at: Path, holder?: string): void {
    if (Array.isArray(value)) value.forEach((item, index) => this.visit(item, [...at, index], holder));
    else if (!isObject(value) || !(this.#tool(value, at, holder) || this.#holder(value, at))) this.strays.push(at);
  }

  #add(tool: Tool, shape: string, format?: Known): true {
    this.tools.push(tool);
    if (!this.shapes.includes(shape)) this.shapes.push(shape);
    if (format && !this.formats.includes(format)) this.formats.push(format);
    return true;
  }

  #tool(raw: JsonObject, at: Path, holder?: string): boolean {
    const format = this.known.find((candidate) => candidate.request.ownsTool(raw));
    if (format) {
      const tools = format.request.readToolEntry?.(raw, at) ?? [readTool(raw, at, format.id)];
      return tools.every((tool) => this.#add(tool, `${format.name} tools`, format));
    }
    if (isObject(raw.params) && !hasAny(raw, ['jsonrpc', 'method', 'custom_id']))
      return this.#add(readCompact(raw, at), 'compact definition');
    if (isBareSchema(raw)) return this.#add(readBareSchema(raw, at), BARE_SCHEMA);
    const isNamed = typeof raw.name === 'string' && !hasAny(raw, ['tools', 'messages', 'input', 'role', 'value']);
    if (!isNamed || !(holder ?? hasAny(raw, ['description', ...SCHEMA_KEYS]))) return false;
    return this.#add(readFunction(raw, at), holder ?? ('inputSchema' in raw ? 'MCP tools' : 'name and JSON Schema'));
  }

  #holder(raw: JsonObject, at: Path): boolean {
    const before = this.tools.length;
    const straysBefore = this.strays.length;
    // Some formats keep their tools under another key.
    const nested = this.known.flatMap(({ request: { places } }): typeof HOLDERS =>
      places.tools[0] === 'tools' ? [] : [[places.tools]],
    );
    for (const [path, shape] of [...HOLDERS, ...nested]) {
      const held = valueAt(raw, path);
      if (held) this.visit(held, [...at, ...path], shape);
    }
    for (const path of CURSORS) if (asText(valueAt(raw, path))) this.cursors.push([...at, ...path]);
    if (this.tools.length > before || this.strays.length > straysBefore) return true;
    const output = this.known
      .filter(({ request }) => isObject(valueAt(raw, request.places.output)))
      .map(({ request }) => request.readDeclared(pick(raw, [String(request.places.output[0])])).output)
      .find((shape) => shape !== undefined);
    if (!output) return false;
    const placed = {
      at: [...at, ...output.at],
      fieldsAt: [...at, ...output.fieldsAt],
      schemaAt: [...at, ...output.schemaAt],
    };
    return this.#add({ ...output, ...placed, name: output.name || 'answer' }, 'structured output');
  }
}

/** The tools in a value, in whichever shape they are written and whatever they are wrapped in. */
export function findTools<Known extends BasicFormat>(value: Json, known: readonly Known[]): FoundTools<Known> {
  const finder = new ToolFinder(known);
  finder.visit(value, []);
  const { tools, shapes, formats, strays, cursors } = finder;
  return { tools, shapes, formats, strays, cursors };
}
