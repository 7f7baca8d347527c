import { DEFAULT_FORMATS } from '../../formats';
import { SCHEMA_KEYS } from '../../formats/common/read-tool';
import { hasAny } from '../../formats/common/reading';
import { PathSet, valueAt, type Path } from '../../json/path';
import { asObject, isObject, type Json } from '../../json/value';
import { checkLength, MAX_TOOLS_LENGTH } from '../../limits';
import type { Problem, Span } from '../../model/problem';
import { isFunctionTool, type Tool } from '../../model/tool';
import type { TextProblem } from '../../text/cursor';
import { Document } from '../../text/document';
import { matchAt, wholeText } from '../../text/excerpt';
import { findValues } from '../../text/find-values';
import { findTools, type FoundTools } from './find-tools';
import { faultIn, MEANT_AS_SCHEMA } from './tool-faults';

export interface Source extends FoundTools {
  document: Document;
  readAs: string;
}

/** Text from which no tools can be read with confidence. */
export interface Broken {
  broken: Problem;
}

/** What follows a value that one bracket too many closed early. */
const LEFTOVER = /\s*(?:[}\]]|,\s*["']?[\w$]+["']?\s*:)/y;
const NAMES_SOMETHING = /\bname["']?\s*[:=]/;
/** Frameworks keep a tool's code beside its definition. It is not sent, so it need not be read. */
const IMPLEMENTATION = /^(?:execute|handler|run|func|fn|callback|invoke)$/;
const ONLY_COMMENTS = /^(?:\s|\/\/.*\n|#.*\n)*$/;

export const broken = (message: string, span?: Span): Broken => ({
  broken: { id: 'unreadable', severity: 'error', message, span },
});

const isFatal = ({ kind }: TextProblem): boolean => kind === 'syntax' || kind === 'comma' || kind === 'cut';

function containersIn(value: Json | undefined, found: Set<Json>): void {
  if (!isObject(value) && !Array.isArray(value)) return;
  for (const member of Object.values(value)) {
    if (typeof member !== 'object' || found.has(member)) continue;
    found.add(member);
    containersIn(member, found);
  }
}

/** Drops values that a later one took in through a variable. */
function outermost(documents: Document[]): Document[] {
  const inner = new Set<Json>();
  if (documents.length > 1) for (const { value } of documents) containersIn(value, inner);
  return documents.filter(({ value }) => {
    const isSeen = inner.has(value);
    inner.add(value);
    return !isSeen;
  });
}

/** Code beside the tools has other things with a name and a description, such as a package's manifest. */
function likeliest(documents: Document[]): Document[] {
  const isPlain = (tool: Tool): boolean =>
    tool.kind === 'native' ||
    tool.schema !== undefined ||
    Object.keys(tool.extras?.fields ?? {}).every((key) => MEANT_AS_SCHEMA.test(key));
  const plain =
    documents.length > 1 ? documents.filter(({ value }) => findTools(value, DEFAULT_FORMATS).tools.some(isPlain)) : [];
  return plain.length > 0 ? plain : documents;
}

/** A tool whose name is code is not found at all, and must not go missing without a word. */
const unreadableName = ({ textProblems, value }: Document): TextProblem | undefined =>
  textProblems.find(
    ({ kind, path }) =>
      kind === 'code' &&
      path.at(-1) === 'name' &&
      hasAny(asObject(valueAt(value, path.slice(0, -1))), `params ${SCHEMA_KEYS.join(' ')}`),
  );

/** Reads the tools in the editor's text. Nothing is evaluated. Rejects only with `LimitError`. */
export async function readSource(text: string): Promise<Source | Broken> {
  checkLength(text, MAX_TOOLS_LENGTH);
  const holding: Document[] = [];
  let fatal: TextProblem | undefined;
  let isFirst = true;
  await findValues(text, {
    value(document, variable) {
      const hasTools = findTools(document.value, DEFAULT_FORMATS).tools.length > 0;
      if (!hasTools) fatal ??= unreadableName(document);
      // Code around the tools need not be readable, but a literal that was meant to be one must be.
      const isMeant =
        hasTools ||
        (variable !== undefined && NAMES_SOMETHING.test(text.slice(document.start, document.end))) ||
        (isFirst && ONLY_COMMENTS.test(text.slice(0, Math.min(document.start, 2000))));
      if (isMeant && (hasTools || document.dialect === 'YAML' || '{['.includes(text.charAt(document.start))))
        fatal ??= document.textProblems.find(isFatal);
      if (hasTools) holding.push(document.reread());
      isFirst = false;
    },
  });
  if (fatal) return broken(fatal.message, fatal.span);

  const documents = likeliest(outermost(holding));
  const [first] = documents;
  if (!first)
    return broken('No tool was found. A tool needs a `name`, and `params` or a JSON Schema under `parameters`.', {
      start: 0,
      end: 1,
    });
  for (const { source, end, dialect } of documents) {
    const leftover = dialect === 'YAML' ? null : matchAt(LEFTOVER, source.text, end);
    if (leftover)
      return broken(
        'The definition ends here, but more of it follows. There is a closing bracket too many, or code that would have to be run.',
        {
          start: source.origin(end - 1),
          end: source.origin(end),
        },
      );
  }
  const apart = documents.slice(1).find(({ source }) => source.text !== text || first.source.text !== text);
  if (apart)
    return broken(
      'Here are more tools, and those in a string or a command cannot be joined to others. Keep one list.',
      apart.locate([]),
    );
  const document = documents.length > 1 ? Document.join(wholeText(text), documents) : first;
  const found = findTools(document.value, DEFAULT_FORMATS);
  const lists = new PathSet(found.tools.map(({ at }) => (typeof at.at(-1) === 'number' ? at.slice(0, -1) : at)));
  const isImplementation = (path: Path): boolean =>
    IMPLEMENTATION.test(String(path.at(-1))) && found.tools.some(({ at }) => at.length === path.length - 1);
  const textProblem = document.textProblems.find(
    ({ kind, path }) => kind !== 'mended' && !isImplementation(path) && lists.overlaps(path),
  );
  if (textProblem) return broken(textProblem.message, textProblem.span);
  for (const tool of found.tools.filter(isFunctionTool)) {
    const fault = faultIn(tool, asObject(valueAt(document.value, tool.fieldsAt)));
    if (fault) return broken(fault.message, document.locate([...tool.fieldsAt, fault.key]));
  }
  const [stray] = found.strays;
  if (stray)
    return broken(
      'This entry is not a tool. A tool needs a `name`, and a `description` or a schema.',
      document.locate(stray),
    );
  return { ...found, document, readAs: `${found.shapes.join(' and ')}, in ${document.dialect}` };
}
