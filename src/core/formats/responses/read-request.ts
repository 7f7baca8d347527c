import { asBoolean, asObject, asObjects, asString, asText, isPresent, type JsonObject } from '../../json/value';
import { textPart, type Conversation, type Turn } from '../../model/conversation';
import { settingsReader } from '../common/read-settings';
import { readTools } from '../common/read-tool';
import { evidence, hasAny, readRole } from '../common/reading';
import { readToolChoice } from '../openai/read-choice';
import { envelopeOf, native, readItem, typeOfItem } from './read-message';
import { readDeclared, SHAPE_AT } from './read-tools';
import { SETTINGS } from './settings';

const BODY_KEYS = ['model', 'instructions', 'input', 'tools', 'stream'];

const readSettings = settingsReader(SETTINGS);

const OWN_ITEM = /^(?:reasoning|compaction|item_reference|additional_tools)$|_(?:call|output)$/;

export function requestEvidence(body: JsonObject): number | undefined {
  const hasInput = typeof body.input === 'string' || Array.isArray(body.input);
  if (!hasInput && !hasAny(body, ['previous_response_id'])) return undefined;
  const items = asObjects(body.input);
  const isRequest =
    hasAny(body, ['model', 'tools', 'instructions']) || items.some((item) => hasAny(item, ['role', 'call_id']));
  if (!isRequest) return undefined;
  return evidence(
    hasAny(body, ['model', 'tools']),
    items.some((item) => isPresent(item.type)),
    // These two outweigh a `system` or `developer` role, which Chat Completions counts as its own.
    items.some((item) => OWN_ITEM.test(asText(item.type))),
    items.some((item) => isPresent(item.call_id)),
    items.some(({ content }) => asObjects(content).some((part) => /^(?:in|out)put_/.test(asText(part.type)))),
  );
}

function roleOfItem(item: JsonObject): Pick<Turn, 'role' | 'isDeveloper'> {
  if (isPresent(item.role)) return readRole(item.role);
  return { role: typeOfItem(item).endsWith('_output') ? 'user' : 'assistant' };
}

function readTurns(body: JsonObject): Turn[] {
  const plain = (key: string, role: Turn['role']): Turn[] =>
    asText(body[key]) ? [{ role, parts: [textPart(asText(body[key]), [key])], at: [key] }] : [];
  const turns = [...plain('instructions', 'system'), ...plain('input', 'user')];
  asObjects(body.input).forEach((item, index) => {
    const at = ['input', index];
    const turn = { parts: readItem(item, at), at, envelopes: envelopeOf(item, at), ...roleOfItem(item) };
    const last = turns.at(-1);
    // One assistant turn is spread over several items.
    if (turn.role !== 'assistant' || last?.role !== turn.role) return void turns.push(turn);
    last.parts.push(...turn.parts);
    last.envelopes?.push(...turn.envelopes);
  });
  return turns;
}

export function readRequest(body: JsonObject): Conversation {
  const declared = readDeclared(body);
  const shape = asObject(asObject(body.text).format);
  const settings = readSettings(body);
  return {
    model: asString(body.model),
    ...settings,
    ...declared,
    continues: asString(body.previous_response_id ?? asObject(body.conversation).id ?? body.conversation),
    turns: readTurns(body),
    addedTools: asObjects(body.input).flatMap((item, index) =>
      item.type === 'additional_tools' ? readTools(item, ['input', index], 'responses') : [],
    ),
    toolChoice: readToolChoice(body.tool_choice),
    jsonMode: shape.type === 'json_object' || undefined,
    stream: asBoolean(body.stream),
    reasoning: (settings.effort ?? 'none') !== 'none',
    showsReasoning: isPresent(asObject(body.reasoning).summary) || undefined,
    origins: {
      ...settings.origins,
      model: ['model'],
      toolChoice: ['tool_choice'],
      jsonMode: SHAPE_AT,
      showsReasoning: ['reasoning', 'summary'],
    },
    envelopes: [native(body, [], declared.output || shape.type === 'text' ? [...BODY_KEYS, 'text.format'] : BODY_KEYS)],
  };
}
