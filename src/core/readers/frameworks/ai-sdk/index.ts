import { roleOf } from '../../../formats/common/reading';
import { asText, isObject, type JsonObject } from '../../../json/value';
import type { Part } from '../../../model/conversation';
import type { Field } from '../common/field';
import type { HistoryWriter } from '../common/history-writer';
import { asWritten, readBlock, readContent, result, someObject, usage } from '../common/parts';
import type { Reader } from '../reader';
import { isRunByProvider, readCall, readModelMessage, readPart, writeMixed } from './parts';
import { EventReader, isEvent, isPlainEvent } from './stream';

/** Parts that are for the page, and that the model never sees. */
const FOR_THE_PAGE = /^(?:custom$|data-|source-)/;

const isToolPart = ({ type, toolCallId }: JsonObject): boolean =>
  toolCallId !== undefined && /^(?:tool-|dynamic-tool$)/.test(asText(type));

const isUiPart = (part: JsonObject): boolean =>
  isToolPart(part) || part.type === 'step-start' || (part.type === 'text' && part.text !== undefined);

/** `console.log` hides the parts, but only here does a tool's message hold a list and no id. */
const isCollapsedResults = (value: JsonObject): boolean =>
  Array.isArray(value.content) &&
  value.content.length === 0 &&
  value.role === 'tool' &&
  Object.keys(value).length === 2;

const isStep = ({ stepNumber, finishReason, content, response }: JsonObject): boolean =>
  finishReason !== undefined && (stepNumber !== undefined || (Array.isArray(content) && isObject(response)));

/** One part of a UI message holds a call and its result. */
function readUiPart(part: Field): Part[] {
  const type = part.get('type').text;
  const id = part.get('toolCallId').text;
  if (!id) return FOR_THE_PAGE.test(type) ? [] : readBlock(part);
  const made = readCall(part, type === 'dynamic-tool' ? part.get('toolName').text : type.slice('tool-'.length));
  const state = part.get('state').text;
  if (isRunByProvider(part) || !state.startsWith('output-')) return [made];
  return [made, result(part, id, asWritten(part.get('output', 'errorText')), state !== 'output-available')];
}

function readUiMessage(message: Field, history: HistoryWriter): void {
  const role = roleOf(message.get('role').value);
  const parts = message.get('parts').items;
  if (role !== 'assistant') return history.say(role, message, parts.flatMap(readUiPart));
  const steps: Field[][] = [[]];
  for (const part of parts) {
    if (part.get('type').text === 'step-start') steps.push([]);
    else steps.at(-1)?.push(part);
  }
  for (const step of steps) if (step[0]) writeMixed(history, step[0], step.flatMap(readUiPart));
}

function readStep(step: Field, history: HistoryWriter): void {
  writeMixed(history, step, readContent(step.get('content'), readPart));
  const body = step.get('request').get('body').parsed;
  history.declare(body.get('tools').items);
  // The wire request is kept only in part, so the user is told that it was not checked.
  if (body.exists) history.skip(body);
  const figures = step.get('usage');
  const cached = figures.get('inputTokenDetails').get('cacheReadTokens').or(figures.get('cachedInputTokens'));
  history.describe(
    step.get('model').get('modelId'),
    usage(figures.get('inputTokens'), figures.get('outputTokens'), cached),
  );
}

export const aiSdk: Reader = {
  source: 'Vercel AI SDK',
  printRequest:
    'To print the real request, create the provider with `fetch: (url, init) => (console.log(init.body), fetch(url, init))`.',
  owns: (value) =>
    value.role === undefined
      ? isToolPart(value) || isEvent(value) || isStep(value)
      : someObject(value.content, isToolPart) || someObject(value.parts, isUiPart) || isCollapsedResults(value),
  accepts: (value) => (value.role !== undefined && (value.content ?? value.parts) !== undefined) || isPlainEvent(value),
  read(records, history) {
    const events = new EventReader(history);
    for (const record of records) {
      if (record.get('parts').exists) readUiMessage(record, history);
      else if (record.get('role').exists) {
        const { role, parts } = readModelMessage(record);
        if (parts.length > 0 || record.get('content').items.length === 0) history.say(role, record, parts);
      } else if (record.get('type').exists) events.read(record);
      else readStep(record, history);
    }
    events.finish();
  },
};
