import { allParts, partsOfType, textOf, type Part, type Turn } from '../../../model/conversation';
import type { Usage } from '../../../model/reply';
import type { Field } from '../common/field';
import type { HistoryWriter } from '../common/history-writer';
import { asWritten, call, result } from '../common/parts';
import { Span } from './span';

/** One request to a model, and its reply. */
export interface ModelSpan {
  input: Turn[];
  output: Turn[];
  tools: Field[];
  model: Field;
  usage?: Usage;
  /** It sums up a whole run, and so repeats the spans inside it. */
  isSummary?: boolean;
}

export interface ToolSpan {
  id: string;
  name: string;
  args: Field;
  output: Field;
}

/** One convention for naming a span's attributes. */
export interface Convention {
  readModelSpan(span: Span): ModelSpan | undefined;
  readToolSpan(span: Span): ToolSpan | undefined;
}

const idOf = (part: Part): string[] => {
  if (part.type === 'call') return [part.id];
  return part.type === 'result' ? [part.callId] : [];
};

/** A reply comes back in the next request without its reasoning, and perhaps respelt, so only ids and text count. */
const keyOf = ({ role, parts }: Turn): string => [role, textOf(parts), parts.flatMap(idOf)].join();

/** Each request repeats the one before it. Only its new turns are written, unless it changed an earlier one. */
function writeModelSpans(
  spans: readonly (ModelSpan & { field: Field })[],
  history: HistoryWriter,
): Map<string, string> {
  const byLastTurn = new Map<string, { name: string; keys: string[] }>();
  const conversationOfCall = new Map<string, string>();
  spans.forEach(({ field, input, output, tools, model, usage }, index) => {
    const turns = [...input, ...output];
    const keys = turns.map(keyOf);
    const lastReply = input.findLastIndex(({ role }) => role === 'assistant');
    const earlier = byLastTurn.get(keys[lastReply] ?? '');
    const continued = earlier?.keys.every((key, place) => key === keys[place]) ? earlier : undefined;
    const name = continued?.name ?? String(index);
    if (continued) byLastTurn.delete(keys[lastReply] ?? '');
    byLastTurn.set(keys.at(-1) ?? '', { name, keys });
    history.switchTo(name);
    for (const turn of turns.slice(continued?.keys.length)) history.current(field).add(turn);
    for (const part of allParts(output)) if (part.type === 'call') conversationOfCall.set(part.id, name);
    history.declare(tools);
    history.describe(model, output.length > 0 ? usage : undefined);
  });
  return conversationOfCall;
}

/** Joins the spans of a trace into conversations. */
export function readTrace(convention: Convention, records: readonly Field[], history: HistoryWriter): void {
  const spans = records.map((record) => new Span(record));
  const all = spans.flatMap((span) => {
    const model = convention.readModelSpan(span);
    return model ? [{ ...model, field: span.field }] : [];
  });
  const models = all.every(({ isSummary }) => isSummary) ? all : all.filter(({ isSummary }) => !isSummary);
  const conversationOfCall = writeModelSpans(models, history);
  const sent = partsOfType(allParts(models.flatMap(({ input, output }) => [...input, ...output])), 'result');
  const answered = new Set(sent.map(({ callId }) => callId));
  const read = new Set(all.map(({ field }) => field));
  const failed = new Set<string>();
  for (const span of spans) {
    const { field, hasFailed } = span;
    for (const cut of span.cutMessages) history.skip(cut);
    const tool = convention.readToolSpan(span);
    if (!tool) {
      if (!read.has(field)) history.skip(field);
      continue;
    }
    if (hasFailed && tool.id) failed.add(tool.id);
    if (answered.has(tool.id)) continue;
    if (!tool.id && models.length > 0) {
      history.skip(field);
      continue;
    }
    history.switchTo(conversationOfCall.get(tool.id) ?? 'tools alone');
    if (!history.current(field).hasCall(tool.id)) history.reply(field, [call(field, tool.id, tool.name, tool.args)]);
    history.answer(field, result(field, tool.id, asWritten(tool.output.or(span.failure)), hasFailed));
  }
  // A request gives a failure only as text. The flag is the status of the tool's span.
  for (const part of sent) part.isError ||= failed.has(part.callId);
}
