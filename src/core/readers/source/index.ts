import type { Edit } from '../../json/edit';
import { asObject, isObject, mapMembers, type Json } from '../../json/value';
import { checkLength, MAX_DEPTH, tooDeep } from '../../limits';
import type { FunctionTool } from '../../model/tool';
import { Document } from '../../text/document';
import { wholeText } from '../../text/excerpt';
import type { Outline } from '../../text/outline';
import type { TextEdit } from '../../text/text-edits';
import type { Language } from '../tools/language';
import type { ReadProblem } from '../tools/read-problem';
import type { Source } from '../tools/source';
import { outlineAt, type Definition, type Reading } from './definition';
import { unfence } from './unfence';

/** Parsing code takes about a second for each megabyte. */
const MAX_CODE_LENGTH = 1024 * 1024;

const READERS: Record<Language, (text: string) => Promise<Reading>> = {
  OpenAPI: async (text) => (await import('./openapi')).readOpenApi(text),
  Python: async (text) => (await import('./python')).readPython(text),
  TypeScript: async (text) => (await import('./zod')).readTypeScript(text),
};

/** The readers leave optional members `undefined`. */
function compact(value: Json, depth = 0): Json {
  if (depth > MAX_DEPTH) throw tooDeep();
  if (Array.isArray(value)) return value.map((item) => compact(item, depth + 1));
  return isObject(value) ? mapMembers(value, (member) => compact(member, depth + 1)) : value;
}

function toTool({ name, description, parameters, strict }: Definition, index: number): FunctionTool {
  const at = [index];
  const fields = { name: name.value, description: description?.value, schema: compact(parameters.value), strict };
  return { kind: 'function', ...fields, at, fieldsAt: at, schemaAt: [...at, 'parameters'] };
}

function outlineOf({ span, name, description, parameters }: Definition): Outline {
  const parts = Object.entries({ name, description, parameters });
  return outlineAt(
    span,
    parts.flatMap(([key, part]) => (part ? [[key, part.outline] as const] : [])),
  );
}

/** A schema that a tool uses twice has its problems once. */
const distinct = (problems: ReadProblem[]): ReadProblem[] => [
  ...new Map(problems.map((problem) => [`${problem.span.start} ${problem.message}`, problem])).values(),
];

/** A name is the one part that stands in source just as it does in JSON, so it is the one that a fix can change. */
function renameIn(text: string, definitions: Definition[], [edit, ...others]: readonly Edit[]): TextEdit[] | undefined {
  const name = edit?.path[1] === 'name' ? definitions[Number(edit.path[0])]?.name : undefined;
  if (!name || others.length > 0 || edit?.op !== 'set' || typeof edit.value !== 'string') return undefined;
  const { start, end, key } = name.outline;
  if (text.slice(start + 1, end - 1) === name.value) return [{ start: start + 1, end: end - 1, text: edit.value }];
  // A plain word is text only after a key in YAML. In code it is the name of a variable or a function.
  const isYaml = key !== undefined && text.startsWith('operationId', key.start);
  return isYaml ? [{ start, end, text: edit.value }] : undefined;
}

/** Reads source code, none of which is run. Rejects only with `LimitError`. */
export async function readCode(text: string, language: Language): Promise<Source & Pick<Reading, 'isCertain'>> {
  if (language !== 'OpenAPI') checkLength(text, MAX_CODE_LENGTH);
  const { definitions, problems, readAs, isCertain } = await READERS[language](unfence(text));
  const tools = definitions.map(toTool);
  const value = tools.map(({ name, description, schema }) => asObject({ name, description, parameters: schema }));
  const outline = outlineAt({ start: 0, end: text.length }, definitions.map(outlineOf).entries());
  const own = definitions.flatMap((definition, index) =>
    distinct(definition.problems).map((problem) => ({ ...problem, path: [index] })),
  );
  return {
    tools,
    document: new Document(wholeText(text), value, 0, text.length, { outline, dialect: 'JSON', textProblems: [] }),
    readAs,
    problems: [...problems, ...own].sort((a, b) => a.span.start - b.span.start),
    isCertain,
    edit: (edits) => renameIn(text, definitions, edits),
  };
}
