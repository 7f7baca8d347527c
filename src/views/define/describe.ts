import { sourceProblems, type CheckedRequest, type SourceProblem } from '../../core/check/tools';
import { loadFormats } from '../../core/formats';
import { writeRequest } from '../../core/formats/common/history';
import type { WireFormat } from '../../core/formats/wire-format';
import { pathKey, prefixesOf, startsWith, valueAt, type Path } from '../../core/json/path';
import { printJson } from '../../core/json/print';
import { asArray, pick } from '../../core/json/value';
import { LimitError } from '../../core/limits';
import { openingConversation, type Switches } from '../../core/loop/opening';
import type { Severity, Span } from '../../core/model/problem';
import type { Format, Tool } from '../../core/model/tool';
import { broken, readSource, type Broken, type Source } from '../../core/readers/tools/read-source';
import type { Outline } from '../../core/text/outline';
import type { TextEdit } from '../../core/text/text-edits';
import { marksFor, type LaneContent } from '../lane';

export interface DefineInput {
  tools: string;
  switches: Switches;
  message: string;
  wholeRequest: boolean;
  lanes: readonly Format[];
}

export type ToolVerdict = Severity | 'fine' | 'absent';

export interface ToolRow {
  name: string;
  isFunction: boolean;
  /** Set where the tool has its own `strict`, which the switch does not override. */
  strict?: boolean;
  at: Path;
  span: Span;
  verdicts: Record<Format, ToolVerdict>;
}

export interface DefineProblem extends Omit<SourceProblem, 'fix'> {
  fix?: { label: string; edits: TextEdit[] };
}

/** Everything that Define shows. It is plain data, so that a worker can make it. */
export interface Definition {
  /** The text that the spans refer to. */
  text: string;
  isChecked: boolean;
  readAs: string;
  /** Absent where the tools were inside a string, whose offsets are not the editor's. */
  outline?: Outline;
  tools: ToolRow[];
  lanes: Record<Format, LaneContent>;
  problems: DefineProblem[];
}

/** More than the page lists at once. Placing a fix reads the text around it. */
const MAX_FIXES = 100;

/** The part of the request that a lane shows: where it starts, and which of the keys there. */
function shownPart(
  { format, body }: CheckedRequest,
  input: DefineInput,
  source: Source,
): { at: Path; keys?: string[] } {
  if (input.wholeRequest) return { at: [] };
  const { tools, toolChoice, output } = format.request.places;
  if (input.switches.purpose === 'structured') return { at: [], keys: [String(output[0])] };
  if (input.switches.purpose === 'forced') return { at: [], keys: [String(tools[0]), String(toolChoice[0])] };
  const isAlone =
    source.tools.length === 1 && !Array.isArray(source.document.value) && asArray(valueAt(body, tools)).length === 1;
  return { at: isAlone ? [...tools, 0] : tools };
}

function laneContent(lane: CheckedRequest, { at, keys }: ReturnType<typeof shownPart>): LaneContent {
  const isShown = (path: Path): boolean => startsWith(path, at) && (!keys || keys.includes(String(path[0])));
  const within = <Placed extends { path: Path }>(list: Placed[]): Placed[] =>
    list.filter(({ path }) => isShown(path)).map((placed) => ({ ...placed, path: placed.path.slice(at.length) }));
  const changes = [
    ...within(lane.changes.filter(({ kind }) => kind !== 'lost')),
    ...lane.changes.filter(({ kind }) => kind === 'lost'),
  ];
  return {
    path: lane.path,
    json: printJson(keys ? pick(lane.body, keys) : (valueAt(lane.body, at) ?? [])),
    changes,
    marks: marksFor(changes, within(lane.problems)),
    links: lane.links.filter(({ to }) => isShown(to)).map(({ from, to }) => ({ from, to: to.slice(at.length) })),
  };
}

function toolRow(
  tool: Tool,
  { document }: Source,
  lanes: readonly Format[],
  own: readonly SourceProblem[] = [],
): ToolRow {
  return {
    name: tool.name,
    isFunction: tool.kind === 'function',
    strict: tool.kind === 'function' ? tool.strict : undefined,
    at: tool.at,
    span: document.locate(tool.at),
    verdicts: Object.fromEntries(
      lanes.map((id) => [
        id,
        tool.kind === 'native' && tool.format !== id
          ? 'absent'
          : (own.find(({ refusals }) => refusals.some(({ format }) => format === id))?.severity ?? 'fine'),
      ]),
    ),
  };
}

type WriteLane = (format: WireFormat, tools: readonly Tool[]) => CheckedRequest | Promise<CheckedRequest>;

export async function describe(input: DefineInput, source: Source, writeLane?: WriteLane): Promise<Definition> {
  const { tools: text, switches, message } = input;
  const { document } = source;
  const formats = await loadFormats(input.lanes);
  const lanes = await Promise.all(
    formats.map(
      async (format) =>
        writeLane?.(format, source.tools) ?? {
          ...writeRequest(format, openingConversation(format, source.tools, switches, message)),
          format,
          problems: [],
        },
    ),
  );
  const problems = sourceProblems(lanes);
  const byTool = new Map(source.tools.map(({ at }): [string, SourceProblem[]] => [pathKey(at), []]));
  for (const problem of problems) {
    for (const prefix of problem.path ? prefixesOf(problem.path) : []) byTool.get(pathKey(prefix))?.push(problem);
  }
  const placed = problems.map(({ fix, ...problem }, index): DefineProblem => {
    const edits = fix && index < MAX_FIXES && fix.edits.length > 0 ? source.edit(fix.edits) : undefined;
    return {
      ...problem,
      span: problem.path && document.locate(problem.path),
      fix: fix && edits ? { label: fix.label, edits } : undefined,
    };
  });
  const inText = source.problems.map((problem): DefineProblem => ({ ...problem, fix: undefined, refusals: [] }));
  return {
    text,
    isChecked: writeLane !== undefined,
    readAs: source.readAs,
    outline: document.source.text === text ? document.outline : undefined,
    tools: source.tools.map((tool) => toolRow(tool, source, input.lanes, byTool.get(pathKey(tool.at)))),
    lanes: Object.fromEntries(lanes.map((lane) => [lane.format.id, laneContent(lane, shownPart(lane, input, source))])),
    problems: [...inText, ...placed],
  };
}

/** Runs `use` on the tools in `text`. Text that is broken or past a limit gives the reason instead. */
export async function withSource<Result>(
  text: string,
  use: (source: Source) => Result | Promise<Result>,
): Promise<Result | Broken> {
  try {
    const source = await readSource(text);
    return 'broken' in source ? source : await use(source);
  } catch (error) {
    if (error instanceof LimitError) return broken(error.message);
    if (error instanceof RangeError)
      return broken('This is nested too deeply, through its references, to be followed.');
    throw error;
  }
}

/** The editor's text in every format. It needs none of the rules, and has no verdicts. */
export const describeTools = (input: DefineInput): Promise<Definition | Broken> =>
  withSource(input.tools, (source) => describe(input, source));
