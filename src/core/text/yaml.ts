import { isAlias, isMap, isNode, isScalar, isSeq, parseDocument } from 'yaml';
import { isObject, mapMembers, type Json } from '../json/value';
import { LimitError, MAX_DEPTH, tooDeep } from '../limits';
import type { Span } from '../model/problem';
import type { TextProblem } from './cursor';
import { Document } from './document';
import type { Excerpt } from './excerpt';
import type { Outline } from './outline';

const FENCE = /^```.*$/gm;

function outlineOf(node: unknown, offset: number): Outline {
  const [start = offset, end = offset] = isNode(node) ? (node.range?.map((at) => at + offset) ?? []) : [];
  if (isSeq(node))
    return { start, end, children: new Map(node.items.map((item) => outlineOf(item, offset)).entries()) };
  if (!isMap(node) || isAlias(node)) return { start, end };
  const children = node.items.map(({ key, value }): [string, Outline] => [
    String(isScalar(key) ? key.value : key),
    { ...outlineOf(value ?? key, offset), key: outlineOf(key, offset) },
  ]);
  return { start, end, children: new Map(children) };
}

/** Small integers become numbers again. The depth check also catches an alias to its own parent. */
function toJson(value: Json, depth: number): Json {
  if (depth > MAX_DEPTH) throw tooDeep();
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : value;
  if (Array.isArray(value)) return value.map((item) => toJson(item, depth + 1));
  return isObject(value) ? mapMembers(value, (member) => toJson(member, depth + 1)) : value;
}

/** Throws only `LimitError`. */
export function readYaml(source: Excerpt, span: Span): Document {
  const unfenced = source.text
    .slice(span.start, span.end)
    .replace(FENCE, (fence) => ' '.repeat(fence.length))
    .replaceAll('\u00a0', ' ');
  const parsed = parseDocument(unfenced, { intAsBigInt: true, prettyErrors: false, merge: true, logLevel: 'error' });
  const textProblems = parsed.errors.map(({ code, message, pos: [start, end] }): TextProblem => ({
    kind: 'syntax',
    message: code === 'MULTIPLE_DOCS' ? 'There are several YAML documents here. Make them one list.' : `${message}.`,
    span: { start: span.start + start, end: span.start + end },
    path: [],
  }));
  let value: Json;
  try {
    value = textProblems.length > 0 ? null : (parsed.toJS({ maxAliasCount: 1000 }) as Json);
  } catch (error) {
    throw new LimitError(`The YAML aliases here cannot be expanded. ${(error as Error).message}.`);
  }
  const read = { outline: outlineOf(parsed.contents, span.start), dialect: 'YAML' as const, textProblems };
  return new Document(source, toJson(value, 0), span.start, span.end, read);
}
