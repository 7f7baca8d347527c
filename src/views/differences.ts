import type { WireFormat } from '../core/formats/wire-format';
import { bracketPath, valueAt } from '../core/json/path';
import { inlineJson } from '../core/json/print';
import { asObject, omit, pick, type Json } from '../core/json/value';
import { resultFor, type CallPart, type Conversation } from '../core/model/conversation';
import type { Stop } from '../core/model/reply';
import type { FunctionTool } from '../core/model/tool';
import { rewriteStrict } from '../core/schema/strict';

export interface Difference {
  topic: string;
  /** One for each format. */
  cells: string[];
}

const TOOL: FunctionTool = { kind: 'function', name: 'f', schema: {}, at: [], fieldsAt: [], schemaAt: [] };
const CALL: CallPart = {
  type: 'call',
  style: 'function',
  id: 'c1',
  name: 'f',
  argsText: '{"a":1}',
  argsAt: [],
  at: [],
};

/** What a setting adds to an otherwise plain request. */
function settingOf(format: WireFormat, setting: Partial<Conversation>): Json {
  const plain = format.request.write({ turns: [], tools: [TOOL] }).body;
  return omit(
    format.request.write({ turns: [], tools: [TOOL], ...setting }).body,
    Object.keys(plain).filter((key) => plain[key] !== undefined),
  );
}

function replyOf(format: WireFormat, stop: Stop): { call: string; signal: string } {
  const { body } = format.reply.write({ id: '1', model: '', parts: [CALL], stop });
  const { parts, signal, signalAt, detail } = format.reply.read(body);
  const at = parts[0]?.at ?? [];
  return {
    call: `${bracketPath(at)} = ${inlineJson(valueAt(body, at) ?? null)}`,
    signal: `${bracketPath(signalAt)} = "${signal ?? ''}"${detail ? ` (${detail})` : ''}`,
  };
}

const strictOf = ({ vendor }: WireFormat, property: Json, required: string[]): Json =>
  pick(asObject(rewriteStrict({ type: 'object', properties: { a: property }, required }, vendor.subset).schema), [
    'properties',
    'required',
  ]);

const TOPICS: [topic: string, cell: (format: WireFormat) => Json | undefined][] = [
  ['Endpoint', ({ vendor, request }) => `POST ${vendor.basePath}${request.pathFor({ model: 'MODEL' })}`],
  ['A tool', ({ request }) => valueAt(request.write({ turns: [], tools: [TOOL] }).body, [...request.places.tools, 0])],
  ['An optional key, strict', (format) => strictOf(format, { type: 'string' }, [])],
  ['A numeric bound, strict', (format) => strictOf(format, { type: 'integer', minimum: 1 }, ['a'])],
  ['At least one call', (format) => settingOf(format, { toolChoice: { mode: 'required' } })],
  ['This tool', (format) => settingOf(format, { toolChoice: { mode: 'tool', name: 'f' } })],
  ['One call at most', (format) => settingOf(format, { parallel: false })],
  [
    'Structured output',
    (format) => settingOf(format, { output: { ...TOOL, schema: { type: 'string' }, strict: true } }),
  ],
  ['A call', (format) => replyOf(format, 'calls').call],
  ['Stopped to call', (format) => replyOf(format, 'calls').signal],
  ['Cut off', (format) => replyOf(format, 'cut-off').signal],
  ['A result', (format) => format.reply.writeResults([resultFor(CALL, 'ok')])[0]],
  ['A failed result', (format) => format.reply.writeResults([resultFor(CALL, 'no such order', true)])[0]],
];

/** The formats side by side. Every cell is written by a codec, so the table cannot drift from them. */
export const differences = (formats: readonly WireFormat[]): Difference[] =>
  TOPICS.map(([topic, cell]) => ({
    topic,
    cells: formats.map((format) => {
      const value = cell(format) ?? null;
      return typeof value === 'string' ? value : inlineJson(value);
    }),
  }));
