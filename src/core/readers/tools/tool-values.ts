import { SCHEMA_KEYS } from '../../formats/common/read-tool';
import type { BasicFormat } from '../../formats/wire-format';
import { valueAt } from '../../json/path';
import { asObject, isObject, type Json } from '../../json/value';
import type { Tool } from '../../model/tool';
import type { TextProblem } from '../../text/cursor';
import type { Document } from '../../text/document';
import { matchAt, originOf } from '../../text/excerpt';
import { soleValue } from '../../text/sole-value';
import { MEANT_AS_SCHEMA } from './entry-problems';
import { BARE_SCHEMA, findTools } from './find-tools';
import { unreadable, type ReadProblem } from './read-problem';

/** A value of the text that holds tools. */
export interface ToolValue {
  document: Document;
  /** The name that it is assigned to. */
  variable?: string;
  /** Set if a bracket closed it before its end. */
  isCutOff: boolean;
}

const GAP = String.raw`(?:\s|\/\/.*\n|#.*\n)*`;
const TOOL_KEY = ['name', 'description', 'params', 'required', 'strict', 'properties', ...SCHEMA_KEYS].join('|');
/** What follows a value that one bracket too many closed early: the other bracket, or more members. */
const LEFTOVER = new RegExp(
  String.raw`${GAP}(?:(?:,${GAP})?[}\]]|,${GAP}[\w$]+\s*:|(?:,${GAP})?["'][^"'\n]*["']\s*:|(?:${TOOL_KEY})\s*:|[\w$]+: *\{\s*type:)`,
  'y',
);
const ONLY_A_GAP = new RegExp(`^${GAP}(?:,${GAP})?$`);
const LOOSE_KEYS = new RegExp(String.raw`\bname["']?: *["'][^]*\b(?:params|${SCHEMA_KEYS.join('|')})["']?:\s*$`);
const HAS_TOOL_KEY = new RegExp(String.raw`\b(?:${TOOL_KEY}|function)["']?\s*[:=]`);

export const isFatal = ({ kind }: TextProblem): boolean => kind === 'syntax' || kind === 'comma' || kind === 'cut';

function containersIn(value: Json | undefined, found: Set<Json>): void {
  if (!isObject(value) && !Array.isArray(value)) return;
  for (const member of Object.values(value)) {
    if (typeof member !== 'object' || found.has(member)) continue;
    found.add(member);
    containersIn(member, found);
  }
}

/** Drops values that a later one took in through a variable. */
function outermost(values: ToolValue[]): ToolValue[] {
  const inner = new Set<Json>();
  if (values.length > 1) for (const { document } of values) containersIn(document.value, inner);
  return values.filter(({ document: { value } }) => {
    const isSeen = inner.has(value);
    inner.add(value);
    return !isSeen;
  });
}

/** Code beside the tools has other things with a name and a description, such as a package's manifest. */
function likeliest(values: ToolValue[], formats: readonly BasicFormat[]): ToolValue[] {
  const isPlain = (tool: Tool): boolean =>
    tool.kind === 'native' ||
    tool.schema !== undefined ||
    Object.keys(tool.extras?.fields ?? {}).every((key) => MEANT_AS_SCHEMA.test(key));
  const plain =
    values.length > 1 ? values.filter(({ document }) => findTools(document.value, formats).tools.some(isPlain)) : [];
  return plain.length > 0 ? plain : values;
}

/** A tool whose name is code is not found at all, and must not go missing without a word. */
const unreadableName = ({ textProblems, value }: Document): TextProblem | undefined =>
  textProblems.find(({ kind, path }) => {
    const fields = asObject(valueAt(value, path.slice(0, -1)));
    return kind === 'code' && path.at(-1) === 'name' && ['params', ...SCHEMA_KEYS].some((key) => key in fields);
  });

export function leftoverAfter({ source, end, dialect }: Document): ReadProblem | undefined {
  if (dialect === 'YAML' || !matchAt(LEFTOVER, source.text, end)) return undefined;
  const message =
    'The definition ends here, but more of it follows. There is a closing bracket too many, or code that would have to be run.';
  return unreadable(message, originOf(source, { start: end - 1, end }));
}

/** Sorts the values of a text into those with tools, those that were meant to have some, and the rest. */
class Collector {
  readonly values: ToolValue[] = [];
  readonly problems: ReadProblem[] = [];
  /** Where the last value that was meant as tools ends. */
  #end = 0;
  /** Where the last value of any kind ends. */
  #lastEnd = 0;
  /** After a value breaks, what is left of it is found as values too. */
  #isAfterBreak = false;

  constructor(readonly formats: readonly BasicFormat[]) {}

  value(document: Document, variable?: string): void {
    this.#checkForLooseKeys(document);
    const { tools, shapes } = findTools(document.value, this.formats);
    const hasTools = tools.length > 0 && !(this.#isAfterBreak && shapes.includes(BARE_SCHEMA));
    const nameProblem = hasTools ? undefined : unreadableName(document);
    if (!hasTools && !nameProblem && !this.#isMeant(document, variable)) return;
    const fatal = document.textProblems.find(isFatal);
    const leftover = fatal || this.#isAfterBreak ? undefined : leftoverAfter(document);
    const lost = hasTools ? undefined : (fatal ?? nameProblem);
    if (hasTools) this.values.push({ document: document.reread(), variable, isCutOff: leftover !== undefined });
    if (lost) this.problems.push(unreadable(lost.message, lost.span));
    else if (leftover) this.problems.push(leftover);
    else if (!hasTools && this.#isNamelessTool(document)) this.values.push({ document, isCutOff: false });
    this.#isAfterBreak ||= leftover !== undefined || (fatal !== undefined && fatal.kind !== 'comma');
    this.#end = document.end;
  }

  /** Code around the tools need not be readable, but a literal that was meant as a tool must be. */
  #isMeant({ source: { text }, start, end, dialect }: Document, variable?: string): boolean {
    if (dialect !== 'YAML' && !'{['.includes(text.charAt(start))) return false;
    if (start - this.#end < 2000 && ONLY_A_GAP.test(text.slice(this.#end, start))) return true;
    const standsAlone = variable !== undefined || start === 0 || text[start - 1] === '\n';
    return standsAlone && HAS_TOOL_KEY.test(text.slice(start, end));
  }

  /** A tool that lost its opening brace is no value, but its schema still is. */
  #checkForLooseKeys({ source, start, end }: Document): void {
    const from = Math.max(this.#lastEnd, start - 2000);
    this.#lastEnd = end;
    const name = this.#isAfterBreak ? null : LOOSE_KEYS.exec(source.text.slice(from, start));
    if (!name) return;
    const span = originOf(source, { start: from + name.index, end: start });
    this.problems.push(
      unreadable('These keys are outside any braces, so this tool was not read. Put `{` and `}` around it.', span),
    );
    this.#isAfterBreak = true;
  }

  #isNamelessTool({ value }: Document): boolean {
    const entries = [value, asObject(value).tools].flat().map(asObject);
    return entries.some(
      (entry) => 'description' in entry && Object.keys(entry).some((key) => MEANT_AS_SCHEMA.test(key)),
    );
  }
}

/** The values of `text` that hold tools, and a problem for each other that was meant to. Rejects only with `LimitError`. */
export async function findToolValues(
  text: string,
  formats: readonly BasicFormat[],
): Promise<{ values: ToolValue[]; problems: ReadProblem[] }> {
  const collector = new Collector(formats);
  const sole = soleValue(text);
  if (sole) collector.value(sole);
  else await (await import('../../text/find-values')).findValues(text, collector);
  const isNameless = ({ document }: ToolValue): boolean => findTools(document.value, formats).tools.length === 0;
  const all = outermost(collector.values);
  const likely = new Set(likeliest(all, formats));
  const isDamaged = ({ document }: ToolValue): boolean => document.textProblems.some(isFatal);
  return {
    values: all.filter((value) => likely.has(value) || isNameless(value) || isDamaged(value)),
    problems: collector.problems,
  };
}
