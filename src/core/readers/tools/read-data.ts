import { formatsForTools } from '../../formats/list';
import { pathKey, PathSet, prefixesOf, type Path } from '../../json/path';
import { isFunctionTool, type Tool } from '../../model/tool';
import type { TextProblem } from '../../text/cursor';
import { Document } from '../../text/document';
import { wholeText } from '../../text/excerpt';
import { UNNAMED } from './bare-schema';
import { argumentsBesideProperties, nextPageProblem, problemInFields, strayProblem } from './entry-problems';
import { findTools } from './find-tools';
import { doubtful, UNKNOWN_SCHEMA, unreadable, type ReadProblem } from './read-problem';
import type { Source } from './source';
import { findToolValues, isFatal, type ToolValue } from './tool-values';

/** Frameworks keep a tool's code beside its definition. It is not sent, so it need not be read. */
const IMPLEMENTATION = /^(?:execute|handler|run|func|fn|callback|invoke)$/;

/** Values in a string or a command have offsets of their own, so they cannot be joined to others. */
function joinable(values: ToolValue[], text: string): { kept: ToolValue[]; problems: ReadProblem[] } {
  const isInText = ({ document }: ToolValue): boolean => document.source.text === text;
  const kept = values[0] && isInText(values[0]) ? values.filter(isInText) : values.slice(0, 1);
  const keptSet = new Set(kept);
  const message =
    'These tools were not read. Tools in a string or a command cannot be joined to others, so keep one list.';
  const apart = values.filter((value) => !keptSet.has(value));
  return { kept, problems: apart.map(({ document }) => unreadable(message, document.locate([]))) };
}

/** The problems of the text that touch the tools, and the entries that they make unusable. */
function damageIn(document: Document, entries: Path[]): { problems: ReadProblem[]; damaged: Set<string> } {
  const keys = new Set(entries.map(pathKey));
  const lists = new PathSet(entries.map((at) => (typeof at.at(-1) === 'number' ? at.slice(0, -1) : at)));
  const matters = (problem: TextProblem): boolean => {
    const { path } = problem;
    const isImplementation = IMPLEMENTATION.test(String(path.at(-1))) && keys.has(pathKey(path.slice(0, -1)));
    return isFatal(problem) || (!isImplementation && lists.overlaps(path));
  };
  const damaged = new Set<string>();
  const problems = document.textProblems.filter(matters).flatMap(({ kind, message, span, path }): ReadProblem[] => {
    const entry = prefixesOf(path).findLast((prefix) => keys.has(pathKey(prefix)));
    if (kind === 'mended') return [{ ...doubtful('read-through', message, span), path: entry }];
    // What stands in a list in place of an entry has the path of the entry after it.
    const isInside = entry !== undefined && (path.length > entry.length || kind !== 'code' || entry.length === 0);
    if (isInside && damaged.has(pathKey(entry))) return [];
    if (isInside) damaged.add(pathKey(entry));
    const problem = unreadable(message, span);
    return [kind === 'code' ? { ...problem, id: UNKNOWN_SCHEMA } : problem];
  });
  return { problems, damaged };
}

/** Reads tools that are written out as data: JSON, YAML, or literals in JavaScript or Python. */
export async function readData(text: string): Promise<Source> {
  const formats = await formatsForTools(text);
  const { values, problems: between } = await findToolValues(text, formats);
  const { kept, problems: apart } = joinable(values, text);
  const documents = kept.map(({ document }) => document);
  const only = documents.length === 1 ? documents[0] : undefined;
  const document = only ?? Document.join(wholeText(text), documents);
  const { tools, strays, cursors, shapes } = findTools(document.value, formats);
  const { problems: inText, damaged } = damageIn(document, [...tools.map(({ at }) => at), ...strays]);
  const problems = [...between, ...apart, ...inText];
  /** The value of the text that is this tool and no more. */
  const valueOf = ({ at }: Tool): ToolValue | undefined =>
    at.length === (only ? 0 : 1) ? kept[Number(at[0] ?? 0)] : undefined;

  const readable: Tool[] = [];
  for (const tool of tools) {
    if (damaged.has(pathKey(tool.at)) || valueOf(tool)?.isCutOff) continue;
    const problem = isFunctionTool(tool) ? problemInFields(tool, document) : undefined;
    if (problem) problems.push(problem);
    else readable.push(tool.name === UNNAMED ? { ...tool, name: valueOf(tool)?.variable ?? UNNAMED } : tool);
  }
  const all = problems.concat(
    readable.filter(isFunctionTool).flatMap((tool) => argumentsBesideProperties(tool, document)),
    strays.filter((path) => !damaged.has(pathKey(path))).map((path) => strayProblem(path, document)),
    cursors.map((path) => nextPageProblem(path, document)),
  );
  return {
    tools: readable,
    document,
    readAs: `${shapes.join(' and ')}, in ${document.dialect}`,
    problems: all.sort((a, b) => a.span.start - b.span.start),
  };
}
