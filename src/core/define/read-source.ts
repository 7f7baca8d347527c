import { isObject, type Json } from '../model/json';
import { checkLength, MAX_TOOLS_LENGTH } from '../model/limits';
import { PathSet, type Path } from '../model/path';
import type { Problem, Span } from '../model/problem';
import { isFunctionTool } from '../model/tool';
import { code } from '../model/words';
import type { Flaw } from '../text/cursor';
import { Document } from '../text/document';
import { matchAt, wholeText } from '../text/excerpt';
import { findValues } from '../text/find-values';
import { findTools, type FoundTools } from './find-tools';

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
const NAMES_SOMETHING = /\bname["']?\s*:/;
/** Frameworks keep a tool's code beside its definition. It is not sent, so it need not be read. */
const IMPLEMENTATION = /^(?:execute|handler|run|func|fn|callback|invoke)$/;
const MEANT_AS_SCHEMA = /^(?!output|input_examples|eager_).*(?:par[ae]?m|args|schema)/i;
const ONLY_COMMENTS = /^(?:\s|\/\/.*\n|#.*\n)*$/;

export const broken = (message: string, span?: Span): Broken => ({
  broken: { id: 'unreadable', severity: 'error', message, span },
});

const isFatal = ({ kind }: Flaw): boolean => kind === 'syntax' || kind === 'comma' || kind === 'cut';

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

/** Reads the tools in the editor's text. Nothing is evaluated. Rejects only with `LimitError`. */
export async function readSource(text: string): Promise<Source | Broken> {
  checkLength(text, MAX_TOOLS_LENGTH);
  const holding: Document[] = [];
  let fatal: Flaw | undefined;
  let isFirst = true;
  await findValues(text, {
    value(document, variable) {
      const hasTools = findTools(document.value).tools.length > 0;
      // Code around the tools need not be readable, but a literal that was meant to be one must be.
      const isMeant =
        hasTools ||
        (variable !== undefined && NAMES_SOMETHING.test(text.slice(document.start, document.end))) ||
        (isFirst && ONLY_COMMENTS.test(text.slice(0, Math.min(document.start, 2000))));
      if (isMeant && (hasTools || document.dialect === 'YAML' || '{['.includes(text.charAt(document.start))))
        fatal ??= document.flaws.find(isFatal);
      if (hasTools) holding.push(document);
      isFirst = false;
    },
  });
  if (fatal) return broken(fatal.message, fatal.span);

  const documents = outermost(holding);
  const [first] = documents;
  if (!first)
    return broken('No tool was found. A tool needs a `name`, and `params` or a JSON Schema under `parameters`.', {
      start: 0,
      end: 1,
    });
  for (const { source, end, dialect } of documents) {
    const leftover = dialect === 'YAML' ? null : matchAt(LEFTOVER, source.text, end);
    if (leftover)
      return broken('The definition ends here, but more of it follows. There is one closing bracket too many.', {
        start: source.origin(end - 1),
        end: source.origin(end),
      });
  }
  const document =
    documents.length > 1 && documents.every(({ source }) => source.text === text)
      ? Document.join(wholeText(text), documents)
      : first;
  const found = findTools(document.value);
  const lists = new PathSet(found.tools.map(({ at }) => (typeof at.at(-1) === 'number' ? at.slice(0, -1) : at)));
  const isImplementation = (path: Path): boolean =>
    IMPLEMENTATION.test(String(path.at(-1))) && found.tools.some(({ at }) => at.length === path.length - 1);
  const flaw = document.flaws.find(
    ({ kind, path }) => kind !== 'mended' && !isImplementation(path) && lists.overlaps(path),
  );
  if (flaw) return broken(flaw.message, flaw.span);
  for (const { schema, extras, fieldsAt } of found.tools.filter(isFunctionTool)) {
    const key = schema === undefined && Object.keys(extras?.fields ?? {}).find((name) => MEANT_AS_SCHEMA.test(name));
    if (key)
      return broken(
        `${code(key)} is not a key of a tool. Call it \`params\`, or \`parameters\` for a full JSON Schema.`,
        document.locate([...fieldsAt, key]),
      );
  }
  const [stray] = found.strays;
  if (stray)
    return broken(
      'This entry is not a tool. A tool needs a `name`, and a `description` or a schema.',
      document.locate(stray),
    );
  return { ...found, document, readAs: `${found.shapes.join(' and ')}, in ${document.dialect}` };
}
