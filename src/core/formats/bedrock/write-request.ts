import { compactJson } from '../../json/print';
import { unlessEmpty, type Json, type JsonObject } from '../../json/value';
import { allParts, partsOfType, textPart, type Conversation, type Turn } from '../../model/conversation';
import type { FunctionTool, ToolChoice } from '../../model/tool';
import { strictDialect } from '../../schema/dialect';
import { code } from '../../words';
import { withLegalIds, withResultsInPlace } from '../common/ids';
import { Trace } from '../common/trace';
import { mergeTurns, resultsFirst, systemParts, writeParts, writeSomeParts } from '../common/write-parts';
import {
  choiceAmong,
  linkFields,
  NO_ARGUMENTS,
  withAllowedToolsOnly,
  writeSchema,
  writeTools,
} from '../common/write-tools';
import type { Written } from '../wire-format';
import { familyOf, type Family } from './families';
import { CHOICE_AT, OUTPUT_AT, SHAPE_AT, TOOLS_AT } from './read-request';
import { withOwnSettings } from './settings';
import { DEFAULT_MODEL, vendor } from './vendor';
import { blockWriter } from './write-message';

export const isLegalId = (id: string): boolean => /^[\w.:-]{1,64}$/.test(id);

const STRICT = strictDialect(vendor.subset);

/** Some families take results only in a message of their own, and roles must still alternate. */
function withResultsAlone(trace: Trace, turns: readonly Turn[]): Turn[] {
  return turns.flatMap((turn): Turn[] => {
    const results = partsOfType(turn.parts, 'result');
    const others = turn.parts.filter(({ type }) => type !== 'result');
    if (results.length === 0 || others.length === 0) return [turn];
    trace.changed(
      others[0]?.at,
      'This model takes results only in a message of their own, so this follows after a short reply.',
    );
    return [
      { ...turn, parts: results },
      { role: 'assistant', parts: [textPart('Done.')], at: [] },
      { ...turn, parts: others, at: [] },
    ];
  });
}

function writeMessages(trace: Trace, turns: readonly Turn[], family: Family): Json[] {
  const messages: Json[] = [];
  const merged = mergeTurns(turns);
  for (const { role, parts, at } of family.wantsResultsAlone ? withResultsAlone(trace, merged) : merged) {
    const write = role === 'user' ? writeSomeParts : writeParts;
    const content = write(trace, resultsFirst(parts), ['messages', messages.length, 'content'], blockWriter(family));
    if (content.length > 0) trace.push(messages, ['messages'], { role, content }, at);
  }
  return messages;
}

function writeChoice(choice: ToolChoice): JsonObject {
  if (choice.mode === 'tool') return { tool: { name: choice.name } };
  return choice.mode === 'required' ? { any: {} } : { auto: {} };
}

/** There is no choice "none". Leaving the tools out says the same, but a history with calls must declare some. */
function withoutChoiceNone(trace: Trace, conversation: Conversation, hasCalls: boolean): Conversation {
  if (conversation.toolChoice?.mode !== 'none') return conversation;
  const message = hasCalls
    ? 'Converse has no choice "none", and a history with calls needs its tools. The model may call them.'
    : 'Converse has no choice "none", so the tools are left out.';
  trace.explainLoss(conversation.origins?.toolChoice, message);
  if (hasCalls && !conversation.origins?.toolChoice) trace.added(TOOLS_AT, message);
  for (const { at } of hasCalls ? [] : conversation.tools) trace.explainLoss(at, message);
  return { ...conversation, toolChoice: undefined, tools: hasCalls ? conversation.tools : [] };
}

function writeToolConfig(trace: Trace, given: Conversation, { refusesStrict }: Family): JsonObject | undefined {
  const called = new Set(partsOfType(allParts(given.turns), 'call').map(({ name }) => name));
  const conversation = withoutChoiceNone(trace, withAllowedToolsOnly(trace, given), called.size > 0);
  const isStrict = (tool: FunctionTool): boolean => tool.strict === true && !refusesStrict;
  const toolSpec = (name: string, schema = NO_ARGUMENTS as Json, rest: JsonObject = {}): JsonObject => ({
    toolSpec: { name, description: rest.description, inputSchema: { json: schema }, strict: rest.strict },
  });
  const { list, names } = writeTools(trace, conversation, {
    listAt: TOOLS_AT,
    nesting: ['toolSpec'],
    schemaKeys: ['inputSchema', 'json'],
    dialectFor: (tool) => (isStrict(tool) ? STRICT : undefined),
    write(tool, schema) {
      trace.explainLoss([...tool.fieldsAt, 'strict'], `${code(given.model ?? '')} takes no \`strict\`.`);
      // A description may be absent, but not empty.
      return toolSpec(tool.name, schema, {
        description: tool.description || undefined,
        strict: isStrict(tool) || undefined,
      });
    },
  });
  const choice = choiceAmong(trace, conversation, names, CHOICE_AT);
  if (list.length > 0) return { tools: list, toolChoice: choice && writeChoice(choice) };
  if (called.size === 0) return undefined;
  trace.added(
    TOOLS_AT,
    'A history with calls must declare tools here, so placeholders were added for the tools that it calls.',
  );
  return { tools: [...called].map((name) => toolSpec(name)) };
}

function writeOutput(trace: Trace, output: FunctionTool): JsonObject {
  const schema = writeSchema(
    trace,
    output,
    { at: OUTPUT_AT, fieldsAt: SHAPE_AT, schemaAt: [...SHAPE_AT, 'schema'] },
    STRICT,
  );
  const jsonSchema = {
    name: output.name || undefined,
    description: output.description || undefined,
    schema: compactJson(schema ?? NO_ARGUMENTS),
  };
  // The shape is always enforced.
  linkFields(trace, output, { ...jsonSchema, strict: true }, SHAPE_AT);
  return { textFormat: { type: 'json_schema', structure: { jsonSchema } } };
}

export function writeRequest(conversation: Conversation): Written {
  const { model = DEFAULT_MODEL, output } = conversation;
  const trace = new Trace('bedrock');
  const family = familyOf(model);
  const turns = withLegalIds(trace, withResultsInPlace(trace, conversation.turns), isLegalId);
  const system = systemParts(trace, turns).filter(({ type }) => type !== 'file');
  const body = {
    system: unlessEmpty(writeParts(trace, system, ['system'], blockWriter(family))),
    messages: writeMessages(trace, turns, family),
    toolConfig: writeToolConfig(trace, conversation, family),
    outputConfig: output && writeOutput(trace, output),
  };
  return trace.finish(withOwnSettings(trace, body, conversation));
}
