import type { Path } from '../../json/path';
import type { JsonObject } from '../../json/value';
import type { CallPart, FilePart, ResultPart } from '../../model/conversation';
import { dataUrlOf, plainTextOf, webUrlOf } from '../common/files';
import type { Trace } from '../common/trace';
import { writeContent, type PartWriter } from '../common/write-parts';
import { ownFileId, resultContent, writeBreakpoint, writeDocument } from '../openai/content';

function writeFile(trace: Trace, file: FilePart, at: Path): JsonObject | undefined {
  const text = plainTextOf(trace, file);
  if (text !== undefined) return { type: 'input_text', text };
  const url = webUrlOf(file);
  if (file.kind === 'document') {
    const fields = url ? { file_url: url } : writeDocument(trace, file, at);
    return fields && { type: 'input_file', ...fields };
  }
  const source = { image_url: dataUrlOf(file) ?? url, file_id: ownFileId(file) };
  if (file.kind !== 'image' || !(source.image_url ?? source.file_id)) return undefined;
  return { type: 'input_image', ...source, detail: trace.take(file, 'detail', [...at, 'detail']) ?? 'auto' };
}

export const writeInputPart: PartWriter = (trace, part, at) => {
  if (part.type !== 'text' && part.type !== 'file') return undefined;
  const written = part.type === 'text' ? { type: 'input_text', text: part.text } : writeFile(trace, part, at);
  return written && { ...written, ...writeBreakpoint(trace, part, at) };
};

export const writeResult = (trace: Trace, result: ResultPart, at: Path): JsonObject => ({
  type: result.style === 'freeform' ? 'custom_tool_call_output' : 'function_call_output',
  call_id: result.callId,
  output: writeContent(trace, resultContent(trace, result), [...at, 'output'], writeInputPart),
});

export const writeCall = ({ style, id, name, argsText }: CallPart, itemId?: string): JsonObject =>
  style === 'freeform'
    ? { type: 'custom_tool_call', call_id: id, name, input: argsText }
    : { type: 'function_call', id: itemId, call_id: id, name, arguments: argsText };
