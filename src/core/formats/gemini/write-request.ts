import { unlessEmpty, type Json, type JsonObject } from '../../json/value';
import type { Conversation, Part, Turn } from '../../model/conversation';
import { pairCalls } from '../../model/pairing';
import { functionsIn, isFunctionTool } from '../../model/tool';
import { withResultsInPlace } from '../common/ids';
import { Trace } from '../common/trace';
import { mergeTurns, resultsFirst, systemParts, writeParts, writeSomeParts } from '../common/write-parts';
import { choiceAmong, withAllowedToolsOnly, writeSchema, writeTools } from '../common/write-tools';
import type { Written } from '../wire-format';
import { olderSchema } from './older-schema';
import { CHOICE_AT } from './read-request';
import { withOwnSettings } from './settings';
import { writeModelParts, writePart } from './write-message';

export const DECLARATIONS_AT = ['tools', 0, 'functionDeclarations'];

/** A result names its tool here, which other formats leave to the call's id. */
function withResultNames(turns: readonly Turn[]): Turn[] {
  const names = new Map(
    pairCalls(turns).pairs.flatMap(({ call, results }) => results.map((result): [Part, string] => [result, call.name])),
  );
  const named = (part: Part): Part =>
    part.type === 'result' ? { ...part, name: names.get(part) ?? part.name ?? 'unknown' } : part;
  return turns.map((turn) => ({ ...turn, parts: turn.parts.map(named) }));
}

function writeContents(trace: Trace, turns: readonly Turn[]): Json[] {
  const contents: Json[] = [];
  for (const { role, parts, at } of mergeTurns(turns)) {
    const to = ['contents', contents.length, 'parts'];
    const written =
      role === 'user' ? writeSomeParts(trace, resultsFirst(parts), to, writePart) : writeModelParts(trace, parts, to);
    if (written.length > 0)
      trace.push(contents, ['contents'], { role: role === 'user' ? role : 'model', parts: written }, at);
  }
  return contents;
}

function writeToolEntries(trace: Trace, conversation: Conversation): { entries: Json[]; names: Set<string> } {
  const key = conversation.usesOlderDialect ? 'parameters' : 'parametersJsonSchema';
  const builtIn = conversation.tools.flatMap((tool) =>
    tool.kind === 'native' && tool.format === trace.format ? [tool] : [],
  );
  const tools = conversation.tools.filter((tool) => tool.kind === 'function' || tool.format !== trace.format);
  const { list, names } = writeTools(
    trace,
    { ...conversation, tools },
    {
      listAt: DECLARATIONS_AT,
      schemaKeys: [key],
      dialectFor: () => (conversation.usesOlderDialect ? olderSchema : undefined),
      write: ({ name, description }, schema) => ({ name, description, [key]: schema }),
    },
  );
  const entries: Json[] = list.length > 0 ? [{ functionDeclarations: list }] : [];
  for (const { raw, at } of builtIn) trace.push(entries, ['tools'], raw, at);
  return { entries, names };
}

/** No tool has a `strict` of its own, but the modes `VALIDATED` and `ANY` hold every call to its schema. */
function writeChoice(trace: Trace, conversation: Conversation, names: ReadonlySet<string>): JsonObject | undefined {
  const choice = choiceAmong(trace, conversation, names, CHOICE_AT);
  const strict = functionsIn(conversation.tools).filter((tool) => tool.strict);
  for (const { fieldsAt } of strict) trace.link([...fieldsAt, 'strict'], [...CHOICE_AT, 'mode']);
  if (choice?.mode === 'none') return { mode: 'NONE' };
  if (choice?.mode === 'tool') return { mode: 'ANY', allowedFunctionNames: [choice.name] };
  if (choice?.mode === 'required') return { mode: 'ANY', allowedFunctionNames: choice.allowed };
  if (strict.length === 0) return choice && { mode: 'AUTO' };
  trace.added(
    [...CHOICE_AT, 'mode'],
    '`VALIDATED` is the nearest thing to strict mode, and it holds for all the tools.',
  );
  return { mode: 'VALIDATED' };
}

function writeOutput(trace: Trace, conversation: Conversation): JsonObject | undefined {
  const { output, usesOlderDialect } = conversation;
  const responseMimeType = 'application/json';
  if (!output)
    return trace.take(conversation, 'jsonMode', ['generationConfig', 'responseMimeType'])
      ? { responseMimeType }
      : undefined;
  const key = usesOlderDialect ? 'responseSchema' : 'responseJsonSchema';
  const at = ['generationConfig', key];
  // The shape is always enforced.
  trace.link([...output.fieldsAt, 'strict'], at);
  trace.link(conversation.origins?.jsonMode, ['generationConfig', 'responseMimeType']);
  return {
    responseMimeType,
    [key]: writeSchema(trace, output, { at, fieldsAt: at, schemaAt: at }, usesOlderDialect ? olderSchema : undefined),
  };
}

export function writeRequest(given: Conversation): Written {
  const trace = new Trace('gemini');
  // Only the mode `ANY` can be narrowed to some of the tools.
  const conversation = given.toolChoice?.mode === 'auto' ? withAllowedToolsOnly(trace, given) : given;
  const { entries, names } = writeToolEntries(trace, conversation);
  const turns = withResultNames(withResultsInPlace(trace, conversation.turns));
  const system = unlessEmpty(writeParts(trace, systemParts(trace, turns), ['systemInstruction', 'parts'], writePart));
  const functionCallingConfig = writeChoice(trace, conversation, names);
  const mixesTools = entries.length > 1 && conversation.tools.some(isFunctionTool);
  const body = {
    systemInstruction: system && { parts: system },
    contents: writeContents(trace, turns),
    tools: unlessEmpty(entries),
    toolConfig:
      functionCallingConfig || mixesTools
        ? { functionCallingConfig, includeServerSideToolInvocations: mixesTools || undefined }
        : undefined,
    generationConfig: writeOutput(trace, conversation),
  };
  return trace.finish(withOwnSettings(trace, body, conversation));
}
