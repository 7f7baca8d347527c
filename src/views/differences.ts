import type { WireFormat } from '../core/formats/wire-format';
import { bracketPath, valueAt } from '../core/json/path';
import { inlineJson } from '../core/json/print';
import {
  asObject,
  isObject,
  isPresent,
  isSameJson,
  members,
  pick,
  unlessEmpty,
  type Json,
  type JsonObject,
} from '../core/json/value';
import { resultFor, type CallPart, type Conversation } from '../core/model/conversation';
import type { Stop } from '../core/model/reply';
import { functionsIn, type FunctionTool } from '../core/model/tool';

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

const NOTHING = 'There is no such setting.';

const requestWith = ({ request }: WireFormat, setting: Partial<Conversation>): JsonObject =>
  request.write({ turns: [], tools: [TOOL], ...setting }).body;

/** The parts of `after` that `before` does not have. */
function added(before: Json | undefined, after: Json | undefined): Json | undefined {
  if (isSameJson(before, after)) return undefined;
  if (Array.isArray(before) && Array.isArray(after))
    return unlessEmpty(after.map((item, index) => added(before[index], item)).filter(isPresent));
  if (!isObject(before) || !isObject(after)) return after;
  const fields = members(after).map(([key, member]) => [key, added(before[key], member)] as const);
  return fields.some(([, member]) => member !== undefined) ? Object.fromEntries(fields) : undefined;
}

/** What a setting adds to an otherwise plain request. */
const settingOf = (format: WireFormat, setting: Partial<Conversation>): Json =>
  added(requestWith(format, {}), requestWith(format, setting)) ?? NOTHING;

function replyOf(format: WireFormat, stop: Stop): { call: string; signal: string } {
  const { body } = format.reply.write({ id: '1', model: '', parts: [CALL], stop });
  const { parts, signal, signalAt, detail } = format.reply.read(body);
  const at = parts[0]?.at ?? [];
  return {
    call: `${bracketPath(at)} = ${inlineJson(valueAt(body, at) ?? null)}`,
    signal: `${bracketPath(signalAt)} = "${signal ?? ''}"${detail ? ` (${detail})` : ''}`,
  };
}

/** What the codec writes for a strict tool that has one argument. */
function strictOf(format: WireFormat, property: Json, required: string[]): Json {
  const schema = { type: 'object', properties: { a: property }, required };
  const body = requestWith(format, { tools: [{ ...TOOL, schema, strict: true }] });
  const [tool] = functionsIn(format.request.read(body).tools);
  return pick(asObject(tool && valueAt(body, tool.schemaAt)), ['properties', 'required']);
}

/** The schema is closed already, so that only the setting shows. */
function strictSettingOf(format: WireFormat): Json {
  const schema = { type: 'object', properties: {}, required: [], additionalProperties: false };
  const [loose, strict] = [false, true].map((strict) => requestWith(format, { tools: [{ ...TOOL, schema, strict }] }));
  return added(loose, strict) ?? NOTHING;
}

const TOPICS: [topic: string, cell: (format: WireFormat) => Json | undefined][] = [
  ['Endpoint', ({ vendor, request }) => `POST ${vendor.basePath}${request.pathFor({ model: 'MODEL' })}`],
  ['A tool', (format) => valueAt(requestWith(format, {}), [...format.request.places.tools, 0])],
  ['Strict mode', strictSettingOf],
  ['An optional key, strict', (format) => strictOf(format, { type: 'string' }, [])],
  ['A numeric bound, strict', (format) => strictOf(format, { type: 'integer', minimum: 1 }, ['a'])],
  ['At least one call', (format) => settingOf(format, { toolChoice: { mode: 'required' } })],
  ['This tool', (format) => settingOf(format, { toolChoice: { mode: 'tool', name: 'f' } })],
  ['No calls', (format) => settingOf(format, { toolChoice: { mode: 'none' } })],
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
