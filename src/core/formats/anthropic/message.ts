import type { Path } from '../../json/path';
import { compactJson } from '../../json/print';
import { asObject, asString, asText, isObject, unlessEmpty, type Json, type JsonObject } from '../../json/value';
import { textOf, textPart, type CallPart, type ImagePart, type Part, type ResultPart } from '../../model/conversation';
import { parseJson } from '../../text/parse-json';
import { code } from '../../words';
import { readContent, type Unread } from '../common/reading';
import type { Trace } from '../common/trace';

// Content blocks, which requests and replies share.

const DATA_URL = /^data:([^;,]+);base64,/;

/** The text that a streamed input was parsed from, which spares printing it again. */
export const writtenAs = new WeakMap<JsonObject, string>();

function readImage({ type, url, media_type: mediaType, data }: JsonObject, at: Path): Part {
  if (type === 'url') return { type: 'image', url: asText(url), at };
  return type === 'base64'
    ? { type: 'image', url: `data:${asText(mediaType)};base64,${asText(data)}`, at }
    : { type: 'opaque', label: 'image', at };
}

function readBlock(block: JsonObject, at: Path, unread?: Unread): Part {
  const type = asText(block.type);
  switch (type) {
    case 'text':
      unread?.besides('type text', block, at);
      return textPart(asText(block.text), at);
    case 'image':
      return readImage(asObject(block.source), at);
    case 'thinking':
    case 'redacted_thinking':
      return { type: 'reasoning', text: asText(block.thinking), signature: asText(block.signature ?? block.data), at };
    case 'tool_use': {
      unread?.besides('type id name input', block, at);
      // A streamed block keeps `partial_json` until its input is whole.
      const argsText =
        asString(block.partial_json) ?? writtenAs.get(asObject(block.input)) ?? compactJson(block.input ?? {});
      return {
        type: 'call',
        style: 'function',
        id: asText(block.id),
        name: asText(block.name),
        argsText,
        argsAt: [...at, 'input'],
        at,
      };
    }
    case 'tool_result':
      unread?.besides('type tool_use_id content is_error', block, at);
      return {
        type: 'result',
        style: 'function',
        callId: asText(block.tool_use_id),
        content: readBlocks(block.content, [...at, 'content'], unread),
        isError: block.is_error === true || block.status === 'failed',
        at,
      };
    default:
      return { type: 'opaque', label: type, at };
  }
}

export const readBlocks = (content: Json | undefined, at: Path, unread?: Unread): Part[] =>
  readContent(content, at, (block, blockAt) => readBlock(block, blockAt, unread));

function writeImage({ url }: ImagePart): JsonObject {
  const inline = DATA_URL.exec(url);
  const source = inline
    ? { type: 'base64', media_type: inline[1], data: url.slice(inline[0].length) }
    : { type: 'url', url };
  return { type: 'image', source };
}

function writeInput(trace: Trace, call: CallPart): JsonObject {
  const input = call.argsText.trim() === '' ? {} : parseJson(call.argsText);
  if (isObject(input)) return input;
  trace.changed(
    call.at,
    `\`input\` must be an object and the arguments of ${code(call.id)} are not one, so their text is under \`raw_arguments\`.`,
  );
  return { raw_arguments: call.argsText };
}

function writeResult(trace: Trace, { callId, content, isError }: ResultPart): JsonObject {
  const isPlain = content.every((part) => part.type === 'text');
  return {
    type: 'tool_result',
    tool_use_id: callId,
    content: isPlain ? textOf(content) : unlessEmpty(writeBlocks(trace, content)),
    is_error: isError || undefined,
  };
}

export const writeBlocks = (trace: Trace, parts: readonly Part[]): JsonObject[] =>
  parts.map((part) => writeBlock(trace, part)).filter((block) => block !== undefined);

export function writeBlock(trace: Trace, part: Part): JsonObject | undefined {
  // An empty text block is refused, and says nothing.
  if (part.type === 'text' || part.type === 'refusal')
    return part.text.trim() ? { type: 'text', text: part.text } : undefined;
  if (part.type === 'image') return writeImage(part);
  if (part.type === 'result') return writeResult(trace, part);
  if (part.type === 'call') return { type: 'tool_use', id: part.id, name: part.name, input: writeInput(trace, part) };
  trace.lose(part);
  return undefined;
}
